// Usage: bench PACK INPUTS. Prints the microseconds that an address takes, in the best of several passes.

import Alamat
import Foundation

let parser = try Parser(path: CommandLine.arguments[1])
let texts = try String(contentsOfFile: CommandLine.arguments[2], encoding: .utf8).split(separator: "\n").map(String.init)

@MainActor func report(_ name: String, _ pass: () throws -> Void) rethrows {
    try pass()
    let best = try (0..<7).map { _ in try ContinuousClock().measure(pass) }.min()!
    print("\(name)\t\(String(format: "%.1f", best / .microseconds(texts.count)))")
}

try report("swift") { try texts.forEach { _ = try parser.parse($0) } }
try report("swift batch") { _ = try parser.parseBatch(texts) }
