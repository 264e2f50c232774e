@_exported import Alamat
import Foundation

extension Parser {
    /// Maps the Indonesian pack, which this module carries as a resource.
    public static func indonesia(options: Options = Options()) throws -> Parser {
        let resources = Bundle.module.resourceURL ?? Bundle.module.bundleURL
        return try Parser(contentsOf: resources.appendingPathComponent("id.alamat"), options: options)
    }
}
