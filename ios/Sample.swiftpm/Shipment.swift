import AlamatIndonesia

/// A shipping form, filled from a buyer's message.
struct Shipment: Sendable {
    struct Field: Identifiable, Sendable {
        let id: String
        var value: String
    }

    var fields: [Field] = []
    var problems: [String] = []

    private static let parser = Result { try Parser.indonesia() }

    /// It is async so that opening, which reads the whole pack once, stays off the main thread.
    static func read(_ message: String) async -> Shipment {
        do {
            let address = try parser.get().parse(message)
            return Shipment(fields: fields(of: address), problems: address.problems.map(\.messageIndonesian))
        } catch {
            return Shipment(problems: ["\(error)"])
        }
    }

    private static func fields(of address: Address) -> [Field] {
        func values(_ labels: String...) -> String {
            address.elements.filter { labels.contains($0.label) }.map(\.value).joined(separator: ", ")
        }
        let fields: KeyValuePairs<String, String?> = [
            "Penerima": values(Labels.recipient),
            "Telepon": values(Labels.phone),
            "Tempat": values(Labels.poi),
            "Jalan": values(Labels.street, Labels.alley),
            "Blok dan nomor": values(Labels.block, Labels.houseNumber),
            "RT": values(Labels.rt),
            "RW": values(Labels.rw),
            "Kelurahan atau desa": address.region?.village,
            "Kecamatan": address.region?.district,
            "Kota atau kabupaten": address.region?.regency,
            "Provinsi": address.region?.province,
            "Kode pos": address[Labels.postcode]?.value ?? address.region?.postcode,
            "Catatan": values(Labels.note),
            "Alamat lengkap": address.formatted,
        ]
        return fields.map { Field(id: $0.key, value: $0.value ?? "") }
    }
}
