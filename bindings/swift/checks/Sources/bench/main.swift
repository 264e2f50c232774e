// Usage: bench PACK INPUTS QUERIES. Prints the microseconds that an input takes, in the best of several passes.

import Alamat
import Foundation

func texts(at path: String) throws -> [String] {
    try String(contentsOfFile: path, encoding: .utf8).split(separator: "\0").map(String.init)
}

func report(_ name: String, _ count: Int, _ pass: () throws -> Void) rethrows {
    try pass()
    let best = try (0..<7).map { _ in try ContinuousClock().measure(pass) }.min()!
    print("\(name)\t\(String(format: "%.1f", best / .microseconds(count)))")
}

let parser = try Parser(path: CommandLine.arguments[1])
let inputs = try texts(at: CommandLine.arguments[2])
let queries = try texts(at: CommandLine.arguments[3])
let forms = inputs.map { Fields(recipient: "Dewi", address: $0) }
let addresses = try inputs.map { try parser.parse($0) }

try report("single", inputs.count) { try inputs.forEach { _ = try parser.parse($0) } }
try report("batch", inputs.count) { _ = try parser.parseBatch(inputs) }
try report("orders", inputs.count) { try inputs.forEach { _ = try parser.parseAll($0) } }
try report("fields", inputs.count) { try forms.forEach { _ = try parser.parseFields($0) } }
try report("label", inputs.count) { try addresses.forEach { _ = try parser.label($0, width: 32) } }
try report("search", queries.count) { try queries.forEach { _ = try parser.searchRegions($0) } }
