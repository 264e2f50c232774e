import CAlamat
import Foundation

/// Parses addresses with one pack. It is immutable: open one, and share it between tasks and threads.
public final class Parser: Sendable {
    /// The pack, and the engine and provider that really run.
    public let info: Info

    private let handle: Handle

    /// Maps a pack file. While it is open, replace the file by renaming, never by writing into it.
    public convenience init(path: String, options: Options = Options()) throws {
        var strings = CStrings()
        let name = try strings.add(path, "path")
        defer { withExtendedLifetime(strings) {} }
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
        var strings = CStrings()
        defer { withExtendedLifetime(strings) {} }
        var view = try options.view(&strings)
        let handle = Handle(try answer { open(&view, $0) })
        self.handle = handle
        info = Info(try answer { alamat_parser_info(handle.pointer, $0) }.pointee)
    }

    /// Parses one address, or a message that holds one. The elements' ranges index `text`.
    public func parse(_ text: String, hints: Hints = Hints()) throws -> Address {
        var strings = CStrings()
        defer { withExtendedLifetime((strings, handle)) {} }
        var view = try hints.view(&strings)
        let address = try answer { alamat_parse(handle.pointer, text, text.utf8.count, &view, $0) }
        defer { alamat_address_free(address) }
        var source = Source(text)
        return Address(address.pointee, &source)
    }

    /// Parses many texts, several times faster than one by one. Each gets its own result, in order.
    public func parseBatch(_ texts: [String], hints: Hints = Hints()) throws -> [Result<Address, AlamatError>] {
        var strings = CStrings()
        defer { withExtendedLifetime((strings, handle)) {} }
        var view = try hints.view(&strings)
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

    /// The region with this code, if there is one.
    public func region(code: String) throws -> Region? {
        try regions(code, "code", alamat_regions_by_code).first
    }

    private func regions(
        _ code: String?,
        _ name: String,
        _ ask: (OpaquePointer, UnsafePointer<CChar>?, UnsafeMutablePointer<UnsafeMutablePointer<alamat_regions_t>?>) -> alamat_status_t
    ) throws -> [Region] {
        var strings = CStrings()
        defer { withExtendedLifetime((strings, handle)) {} }
        let code = try strings.add(code, name)
        let found = try answer { ask(handle.pointer, code, $0) }
        defer { alamat_regions_free(found) }
        return list(found.pointee.regions, found.pointee.regions_count) { Region($0!.pointee) }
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
