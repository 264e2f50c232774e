import AlamatIndonesia
import SwiftUI

@main
struct SampleApp: App {
    var body: some Scene {
        WindowGroup { OrdersScreen() }
    }
}

/// Paste buyers' messages, and see each order with its verdict.
struct OrdersScreen: View {
    @State private var paste = ""
    @State private var orders: [Order] = []
    @State private var failure: String?

    var body: some View {
        Form {
            Section {
                TextField("Tempel pesanan pembeli di sini", text: $paste, axis: .vertical).lineLimit(3...8)
                if let failure { Text(failure).foregroundStyle(.red) }
            }
            ForEach(orders) { OrderCard(order: $0) }
        }
        .task(id: paste) {
            do {
                let read = try await Order.read(paste)
                if !Task.isCancelled { (orders, failure) = (read, nil) }
            } catch {
                if !Task.isCancelled { (orders, failure) = ([], error.localizedDescription) }
            }
        }
    }
}

struct OrderCard: View {
    let order: Order

    var body: some View {
        Section {
            verdict.bold()
            Text(order.label).monospaced().textSelection(.enabled)
            ForEach(order.problems, id: \.self) { Text($0).foregroundStyle(.secondary) }
            if let question = order.question {
                Text(question).italic()
                Button("Salin pertanyaan") { UIPasteboard.general.string = question }
            }
        }
    }

    private var verdict: Text {
        switch order.verdict {
        case .ship: Text("Siap kirim").foregroundStyle(.green)
        case .ask: Text("Tanya pembeli").foregroundStyle(.red)
        default: Text("Periksa dulu").foregroundStyle(.orange)
        }
    }
}
