import Foundation

/// A failed call.
public struct AlamatError: LocalizedError, CustomStringConvertible, Hashable, Sendable {
    /// Why the call failed.
    public let kind: ErrorKind
    /// The cause, in English.
    public let message: String

    public var description: String { message }
    public var errorDescription: String? { message }
}
