// Prints the Swift API's result for each conformance case, as JSON.

import Alamat
import Foundation

func json(_ value: Any, _ source: String) -> String {
    let mirror = Mirror(reflecting: value)
    switch value {
    case _ where mirror.displayStyle == .optional:
        return mirror.children.first.map { json($0.value, source) } ?? "null"
    case let text as String:
        return "\"\(text.utf16.map { String(format: "\\u%04x", $0) }.joined())\""
    case let variant as any RawRepresentable:
        return json(variant.rawValue, source)
    case let values as [Any]:
        return "[\(values.map { json($0, source) }.joined(separator: ","))]"
    case is Float, is Double:
        return "\(value)"
    default:
        let source = (value as? Address)?.text ?? source
        return "{\(mirror.children.map { field($0.label!, $0.value, source) }.joined(separator: ","))}"
    }
}

func field(_ name: String, _ value: Any, _ source: String) -> String {
    if let range = value as? Range<String.Index> {
        let offset = { source.utf8.distance(from: source.startIndex, to: $0) }
        return "\"start\":\(offset(range.lowerBound)),\"end\":\(offset(range.upperBound))"
    }
    let snake = name.replacingOccurrences(of: "([a-z])([A-Z])", with: "$1_$2", options: .regularExpression)
    return "\"\(snake.lowercased())\":\(json(value, source))"
}

func unescape(_ column: ArraySlice<UInt8>) -> String {
    let escapes = Dictionary(uniqueKeysWithValues: zip(#"nrt0\"#.utf8, "\n\r\t\0\\".utf8))
    var (rest, bytes) = (column, [UInt8]())
    while let byte = rest.popFirst() {
        bytes.append(byte == UInt8(ascii: "\\") ? escapes[rest.removeFirst()]! : byte)
    }
    return String(decoding: bytes, as: UTF8.self)
}

func answer(_ parser: Parser, _ call: String, _ country: String, _ text: String) throws -> Any {
    let hints = Hints(country: country.isEmpty ? nil : country, shipThreshold: call == "strict" ? 1 : nil)
    if let system = CodeSystem(rawValue: call) { return try parser.region(code: text, system: system) as Any }
    switch call {
    case "all":
        return try parser.parseAll(text, hints: hints)
    case "fields":
        let values = text.components(separatedBy: "|").map { $0.isEmpty ? nil : $0 }
        let fields = Fields(
            recipient: values[0], phone: values[1], address: values[2], secondLine: values[3], village: values[4],
            district: values[5], city: values[6], province: values[7], postcode: values[8])
        return try parser.parseFields(fields, hints: hints)
    case "label":
        return try parser.label(parser.parse(text, hints: hints), width: 32)
    default:
        return try parser.parse(text, hints: hints)
    }
}

var parsers: [String: Parser] = [:]
let cases = [UInt8](try Data(contentsOf: URL(fileURLWithPath: CommandLine.arguments[1])))
for line in cases.split(separator: UInt8(ascii: "\n")) where line.first != UInt8(ascii: "#") {
    let columns = line.split(separator: UInt8(ascii: "\t"), omittingEmptySubsequences: false).map(unescape)
    let first = "\(columns[0]):".components(separatedBy: ":")
    let (pack, call, country, text) = (first[0], first[1], columns[1], columns[2])
    do {
        let parser = try parsers[pack] ?? Parser(path: "models/\(pack).alamat")
        parsers[pack] = parser
        print(json(try answer(parser, call, country, text), text))
    } catch let error as AlamatError {
        // The kinds are in the order of their statuses, which start at 1.
        let status = ErrorKind.allCases.firstIndex(of: error.kind)! + 1
        print("{\"status\":\(status),\(field("message", error.message, text))}")
    }
}
