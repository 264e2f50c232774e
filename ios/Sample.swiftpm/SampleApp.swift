import SwiftUI

@main
struct SampleApp: App {
    var body: some Scene {
        WindowGroup { ShippingForm() }
    }
}

/// Paste a buyer's message, and see the shipping form filled.
struct ShippingForm: View {
    @State private var message = ""
    @State private var shipment = Shipment()

    var body: some View {
        Form {
            Section {
                TextField("Tempel pesan pembeli di sini", text: $message, axis: .vertical)
                ForEach(shipment.problems, id: \.self) { Text($0).foregroundStyle(.red) }
            }
            ForEach($shipment.fields) { $field in
                LabeledContent(field.id) { TextField("", text: $field.value, axis: .vertical) }
            }
        }
        .task(id: message) {
            let read = await Shipment.read(message)
            if !Task.isCancelled { shipment = read }
        }
    }
}
