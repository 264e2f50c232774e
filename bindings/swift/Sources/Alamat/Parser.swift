import CAlamat
import Foundation

/// Parses addresses with one pack. It is immutable: open one, and share it between tasks and threads.
public final class Parser: Sendable {
    /// The pack, and the engine and provider that really run.
    public let info: Info

    private let handle: Handle

    /// Maps a pack file. While it is open, replace the file by renaming, never by writing into it.
    public convenience init(path: String, options: Options = Options()) throws {
        let arena = Arena()
        let name = try arena.terminated(path, "path")
        defer { withExtendedLifetime(arena) {} }
        try self.init(options) { alamat_parser_open(name, $0, $1) }
    }

    /// Maps the pack at a file URL.
    public convenience init(contentsOf url: URL, options: Options = Options()) throws {
        guard url.isFileURL else { throw AlamatError(kind: .invalidArgument, message: "\(url) is not a file URL") }
        try self.init(path: url.path, options: options)
    }

    /// Uses a copy of a pack that is in memory, such as `Data` or `[UInt8]`.
    public convenience init(bytes: some ContiguousBytes, options: Options = Options()) throws {
        try self.init(options) { view, out in
            bytes.withUnsafeBytes {
                guard let first = $0.bindMemory(to: UInt8.self).baseAddress else {
                    return alamat_parser_open_bytes("", 0, view, out)
                }
                return alamat_parser_open_bytes(first, $0.count, view, out)
            }
        }
    }

    /// Maps a pack that lies anywhere inside an open file. The descriptor may be closed at once.
    public convenience init(descriptor: Int32, offset: UInt64, length: UInt64, options: Options = Options()) throws {
        try self.init(options) { alamat_parser_open_descriptor(descriptor, offset, length, $0, $1) }
    }

    private init(
        _ options: Options,
        open: (UnsafePointer<alamat_options_t>, UnsafeMutablePointer<OpaquePointer?>) -> alamat_status_t
    ) throws {
        guard alamat_abi_version() == ALAMAT_ABI_VERSION else {
            throw AlamatError(kind: .unavailable, message: "the loaded libalamat has another ABI version than this package")
        }
        let arena = Arena()
        defer { withExtendedLifetime(arena) {} }
        var view = try options.view(arena)
        let handle = Handle(try answer { open(&view, $0) })
        self.handle = handle
        info = Info(try answer { alamat_parser_info(handle.pointer, $0) }.pointee)
    }

    /// Parses one address, or a message that holds one. The elements' ranges index `text`.
    public func parse(_ text: String, hints: Hints = Hints()) throws -> Address {
        let arena = Arena()
        defer { withExtendedLifetime((arena, handle)) {} }
        var view = try hints.view(arena)
        let address = try answer { alamat_parse(handle.pointer, text, text.utf8.count, &view, $0) }
        defer { alamat_address_free(address) }
        var source = Source(text)
        return Address(address.pointee, &source)
    }

    /// Parses a text that may hold several orders, and gives one result for each: none if it has no address.
    /// A result's `text` is its order's stretch of the input, and its ranges index that stretch.
    public func parseAll(_ text: String, hints: Hints = Hints()) throws -> [Address] {
        let arena = Arena()
        defer { withExtendedLifetime((arena, handle)) {} }
        var view = try hints.view(arena)
        let orders = try answer { alamat_parse_all(handle.pointer, text, text.utf8.count, &view, $0) }
        defer { alamat_addresses_free(orders) }
        return list(orders.pointee.addresses, orders.pointee.addresses_count) { Address(withText: $0!.pointee) }
    }

    /// Parses an address that is already split over a form's fields.
    /// The result's `text` has the fields that are filled in, a line each.
    public func parseFields(_ fields: Fields, hints: Hints = Hints()) throws -> Address {
        let arena = Arena()
        defer { withExtendedLifetime((arena, handle)) {} }
        var (form, view) = (try fields.view(arena), try hints.view(arena))
        let address = try answer { alamat_parse_fields(handle.pointer, &form, &view, $0) }
        defer { alamat_address_free(address) }
        return Address(withText: address.pointee)
    }

    /// The lines to print on a parcel, each at most `width` characters wide.
    public func label(_ address: Address, width: Int) throws -> [String] {
        let arena = Arena()
        defer { withExtendedLifetime((arena, handle)) {} }
        let width = try count(width, "width")
        let label = try answer { alamat_label(handle.pointer, address.lend(arena), width, $0) }
        defer { alamat_lines_free(label) }
        return list(label.pointee.lines, label.pointee.lines_count, \.string)
    }

    /// Parses many texts. Each gets its own result, in order.
    public func parseBatch(_ texts: [String], hints: Hints = Hints()) throws -> [Result<Address, AlamatError>] {
        let arena = Arena()
        defer { withExtendedLifetime((arena, handle)) {} }
        var view = try hints.view(arena)
        let batch = try withViews(of: texts) { views in
            try answer { alamat_parse_batch(handle.pointer, views, views.count, &view, $0) }
        }
        defer { alamat_batch_free(batch) }
        return texts.indices.map { index in
            let row = batch.pointee.rows[index]!.pointee
            guard let address = row.address else {
                return .failure(AlamatError(kind: ErrorKind(code: row.status), message: row.error.string))
            }
            var source = Source(texts[index])
            return .success(Address(address.pointee, &source))
        }
    }

    /// The regions whose names best continue what was typed, inside `parent` (a code) if given.
    public func searchRegions(_ query: String, parent: String? = nil, limit: Int = 10) throws -> [Region] {
        let limit = try count(limit, "limit")
        return try regions(parent, "parent") { alamat_regions_search($0, query, query.utf8.count, $1, limit, $2) }
    }

    /// The regions directly inside the one with this code; without a code, the provinces.
    public func regionChildren(of parent: String? = nil) throws -> [Region] {
        try regions(parent, "parent", alamat_regions_children)
    }

    /// The region with this code, if there is one. `system` says who numbered the regions.
    public func region(code: String, system: CodeSystem = .official) throws -> Region? {
        try regions(code, "code") { alamat_regions_by_system_code($0, system.code, $1, $2) }.first
    }

    private func regions(
        _ code: String?,
        _ name: String,
        _ ask: (OpaquePointer, UnsafePointer<CChar>?, UnsafeMutablePointer<UnsafeMutablePointer<alamat_regions_t>?>) -> alamat_status_t
    ) throws -> [Region] {
        let arena = Arena()
        defer { withExtendedLifetime((arena, handle)) {} }
        let code = try arena.terminated(code, name)
        let found = try answer { ask(handle.pointer, code, $0) }
        defer { alamat_regions_free(found) }
        return list(found.pointee.regions, found.pointee.regions_count) { Region($0!.pointee) }
    }
}

extension Address {
    /// For a result whose text is not the caller's own string.
    fileprivate init(withText view: alamat_address_t) {
        var source = Source(view.text.string)
        self.init(view, &source)
    }
}

/// Owns the library's parser, which any thread may call.
private final class Handle: @unchecked Sendable {
    let pointer: OpaquePointer

    init(_ pointer: OpaquePointer) {
        self.pointer = pointer
    }

    deinit {
        alamat_parser_free(pointer)
    }
}
