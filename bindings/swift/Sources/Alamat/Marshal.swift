// The C ABI's conventions for strings, lists and failures.

import CAlamat

/// What a C function writes to its last argument, or its failure.
func answer<Value>(_ call: (UnsafeMutablePointer<Value?>) -> alamat_status_t) throws -> Value {
    var value: Value?
    let status = call(&value)
    guard let value else {
        throw AlamatError(kind: ErrorKind(code: status), message: String(cString: alamat_last_error()))
    }
    return value
}

func list<View, Value>(_ views: UnsafePointer<View>?, _ count: Int, _ read: (View) -> Value) -> [Value] {
    count == 0 ? [] : UnsafeBufferPointer(start: views, count: count).map(read)
}

func count(_ value: Int, _ name: String) throws -> Int {
    guard value >= 0 else { throw AlamatError(kind: .invalidArgument, message: "`\(name)` is negative: \(value)") }
    return value
}

/// Lends the texts' UTF-8, copied into one block.
func withViews<Value>(of texts: [String], _ body: ([alamat_str_t]) throws -> Value) rethrows -> Value {
    var block: [UInt8] = []
    texts.forEach { block.append(contentsOf: $0.utf8) }
    // An empty array may have no address, which the C ABI refuses.
    block.append(0)
    return try block.withUnsafeBytes { bytes in
        var next = bytes.baseAddress!.assumingMemoryBound(to: CChar.self)
        return try body(
            texts.map { text in
                let view = alamat_str_t(data: next, length: text.utf8.count)
                next += view.length
                return view
            }
        )
    }
}

extension alamat_str_t {
    var string: String {
        String(decoding: UnsafeRawBufferPointer(start: data, count: length), as: UTF8.self)
    }
}

/// Owns the memory that a call's arguments point to.
final class Arena {
    private var blocks: [UnsafeMutableRawPointer] = []

    /// A copy of plain C values.
    func keep<View>(_ views: [View]) -> UnsafePointer<View> {
        let block = UnsafeMutablePointer<View>.allocate(capacity: views.count)
        block.initialize(from: views, count: views.count)
        blocks.append(block)
        return UnsafePointer(block)
    }

    func text(_ text: String?) -> alamat_str_t {
        text.map { alamat_str_t(data: keep(Array($0.utf8CString)), length: $0.utf8.count) } ?? alamat_str_t()
    }

    func terminated(_ text: String?, _ name: String) throws -> UnsafePointer<CChar>? {
        // A zero inside the text would silently cut it short.
        if text?.utf8.contains(0) == true {
            throw AlamatError(kind: .invalidArgument, message: "`\(name)` holds a zero byte")
        }
        return self.text(text).data
    }

    deinit {
        blocks.forEach { $0.deallocate() }
    }
}

extension String {
    /// The bytes before an index. One past the end counts as the end.
    func offset(of index: Index) -> Int {
        utf8.distance(from: startIndex, to: Swift.min(index, endIndex))
    }
}

/// The caller's own string, which turns the library's byte offsets into its indices.
struct Source {
    let text: String
    /// A string bridged from Objective-C is not stored as UTF-8, so each step starts where the last one ended.
    private var latest: (offset: Int, index: String.Index)

    init(_ text: String) {
        self.text = text
        latest = (0, text.startIndex)
    }

    mutating func range(_ start: Int, _ end: Int) -> Range<String.Index> {
        index(start)..<index(end)
    }

    private mutating func index(_ offset: Int) -> String.Index {
        latest = (offset, text.utf8.index(latest.index, offsetBy: offset - latest.offset))
        return latest.index
    }
}
