import AlamatIndonesia

/// One order of a paste, as the screen shows it.
struct Order: Identifiable, Sendable {
    let id: Int
    let verdict: Verdict
    let label: String
    let problems: [String]
    let question: String?

    /// The characters in a line of a 58 mm thermal printer.
    private static let labelWidth = 32
    private static let parser = Result { try Parser.indonesia() }

    /// It is async so that opening, which reads the whole pack once, stays off the main thread.
    static func read(_ paste: String) async throws -> [Order] {
        let parser = try parser.get()
        return try parser.parseAll(paste).enumerated().map { index, address in
            Order(
                id: index,
                verdict: address.verdict,
                label: try parser.label(address, width: labelWidth).joined(separator: "\n"),
                problems: address.problems.filter { $0.severity != .info }.map(\.messageIndonesian),
                question: address.question
            )
        }
    }
}
