import AlamatIndonesia
import Foundation
import XCTest

private let mawar = "Jl. Mawar No. 5, Tebet, Jakarta Selatan"
private let pack = URL(fileURLWithPath: ProcessInfo.processInfo.environment["PACKS"]! + "/id.alamat")
private let id = try! Parser.indonesia()

private func assertError<Value>(
    _ kind: ErrorKind, _ words: String, _ call: @autoclosure () throws -> Value, line: UInt = #line
) {
    XCTAssertThrowsError(try call(), line: line) { error in
        XCTAssertEqual((error as? AlamatError)?.kind, kind, line: line)
        XCTAssert(error.localizedDescription.lowercased().contains(words), "\(error)", line: line)
    }
}

final class ParserTests: XCTestCase {
    func testFindsElementsByLabel() throws {
        let address = try id.parse(mawar)
        XCTAssertEqual(address[Labels.street]?.value, "Jl. Mawar")
        XCTAssertNil(address[Labels.phone])
        XCTAssertEqual(address.region?.code, "31.74.01")
        XCTAssertEqual(address.country, "id")
        XCTAssertNil(address.intent)
    }

    func testRangesIndexTheCallersStringAfterEmojiAndZeros() throws {
        for noise in ["📦", "👩‍👩‍👧 🇮🇩", "\r\n", "\0"] {
            let text = "\(noise) Jl. Mawar No. 5, Tebet \(noise) 12810 \(noise)"
            let address = try id.parse(text)
            XCTAssertEqual(address.text, text)
            XCTAssertEqual(address[Labels.postcode]?.range, text.range(of: "12810"))
            XCTAssertEqual(address.elements.map { String(text[$0.range]) }, address.elements.map(\.text))
        }
    }

    func testAnEmptyTextHasNoElementsAndAHugeOneIsRefused() {
        XCTAssertEqual(try id.parse("").elements, [])
        assertError(.textTooLong, "limit", try id.parse(String(repeating: "a", count: 300_000)))
    }

    func testPassesHints() {
        XCTAssertEqual(try id.parse(mawar, hints: Hints(country: "ID")), try id.parse(mawar))
        assertError(.invalidArgument, "\"fr\"", try id.parse(mawar, hints: Hints(country: "fr")))
        assertError(.invalidArgument, "placeholders", try id.parse(mawar, hints: Hints(delexicalize: true)))
    }

    func testAZeroNeverCutsAnArgumentShort() {
        assertError(.invalidArgument, "`country`", try id.parse(mawar, hints: Hints(country: "id\0x")))
        assertError(.invalidArgument, "`code`", try id.region(code: "31\0x"))
        assertError(.invalidArgument, "`path`", try Parser(path: pack.path + "\0x"))
    }

    func testRangesIndexEachOrdersOwnText() throws {
        let orders = try id.parseAll("📦 Dewi, \(mawar)\n\n🏠 Budi, Jl. Melati No. 7, Sleman")
        XCTAssertEqual(orders.first?[Labels.street]?.text, "Jl. Mawar")
        for order in orders {
            XCTAssertEqual(order.elements.map { String(order.text[$0.range]) }, order.elements.map(\.text))
        }
        XCTAssertEqual(try id.parseAll(""), [])
    }

    func testFieldsGiveAnAddressThatALabelPrints() throws {
        let address = try id.parseFields(Fields(address: "Jl. Mawar No. 5", city: "Jakarta Selatan"))
        XCTAssertEqual(address.region?.code, "31.74")
        XCTAssertEqual(try id.label(address, width: 48).first?.contains("Jl. Mawar"), true)
        assertError(.invalidArgument, "`width`", try id.label(address, width: -1))
        assertError(.invalidArgument, "`city`", try id.parseFields(Fields(city: "Jakarta\0")))
    }

    func testABadTextFailsItsOwnRow() throws {
        let texts = ["🙂 \(mawar)", String(repeating: "a", count: 300_000), "", mawar]
        let rows = try id.parseBatch(texts)
        XCTAssertEqual(rows.count, 4)
        XCTAssertEqual(try rows[0].get()[Labels.street]?.range, texts[0].range(of: "Jl. Mawar"))
        assertError(.textTooLong, "limit", try rows[1].get())
        XCTAssertEqual(try rows[2].get().elements, [])
        XCTAssertEqual(try rows[3].get().formatted, try id.parse(mawar).formatted)
        XCTAssertEqual(try id.parseBatch([]), [])
        XCTAssertEqual(try id.parseBatch([""]).first?.get().text, "")
    }

    func testSearchesListsAndLooksUpRegions() {
        XCTAssertEqual(try id.searchRegions("tebet", parent: "31.74", limit: 2).map(\.district), ["Tebet", "Tebet"])
        XCTAssertEqual(try id.regionChildren().first?.code, "11")
        XCTAssertEqual(try id.regionChildren(of: "31.74").count, 10)
        XCTAssertEqual(try XCTUnwrap(id.region(code: "31.74")?.latitude), -6.27, accuracy: 0.1)
        XCTAssertNil(try id.region(code: "00"))
        assertError(.invalidArgument, "`limit`", try id.searchRegions("tebet", limit: -1))
    }

    func testOptionsShowInTheInfo() throws {
        let info = try Parser(contentsOf: pack, options: Options(engine: .builtin, provider: .cpu, threads: 3)).info
        XCTAssertEqual(info.pack, "id")
        XCTAssertEqual(info.engine, .builtin)
        XCTAssertEqual(info.provider, .cpu)
        XCTAssertEqual([info.threads, id.info.threads], [3, 1])
        XCTAssert(info.labels.contains(Labels.houseNumber))
    }

    func testOpensBytes() {
        XCTAssertEqual(try Parser(bytes: Data(contentsOf: pack)).parse(mawar), try id.parse(mawar))
    }

    func testOpensADescriptorAtAnyOffset() throws {
        let bytes = try Data(contentsOf: pack)
        let url = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        try (Data(count: 3) + bytes).write(to: url)
        let file = try FileHandle(forReadingFrom: url)
        try FileManager.default.removeItem(at: url)
        let parser = try Parser(descriptor: file.fileDescriptor, offset: 3, length: UInt64(bytes.count))
        try file.close()
        XCTAssertEqual(try parser.parse(mawar), try id.parse(mawar))
    }

    func testNamesWhatWentWrongInOpening() {
        assertError(.io, "tiada 📦.alamat", try Parser(path: "tiada 📦.alamat"))
        assertError(.invalidArgument, "file url", try Parser(contentsOf: URL(string: "content:id.alamat")!))
        assertError(.notAPack, "pack", try Parser(bytes: Data()))
        assertError(.invalidArgument, "descriptor", try Parser(descriptor: -1, offset: 0, length: 1))
        assertError(.invalidArgument, "`threads`", try Parser.indonesia(options: Options(threads: -1)))
        assertError(.unavailable, "cpu", try Parser.indonesia(options: Options(engine: .builtin, provider: .nnapi)))
    }

    func testTheSampleListsEachOrderWithItsQuestion() async throws {
        let paste = "Dewi 0812-0000-1111, \(mawar)\n\nBudi 0813-0000-2222, Jl. Melati No. 7, Jawa Barat"
        let orders = try await Order.read(paste)
        XCTAssertFalse(orders.isEmpty)
        XCTAssertEqual(orders.map(\.question), try id.parseAll(paste).map(\.question))
        XCTAssert(orders[0].label.contains("Jl. Mawar"))
    }

    func testEightTasksShareEachOfManyParsers() async throws {
        let expected = try id.parse(mawar)
        for _ in 0..<5 {
            let parser = try Parser.indonesia()
            try await withThrowingTaskGroup(of: [Address].self) { group in
                for _ in 0..<8 {
                    group.addTask { try (0..<25).map { _ in try parser.parse(mawar) } }
                }
                for try await addresses in group {
                    XCTAssertEqual(Set(addresses), [expected])
                }
            }
        }
    }
}
