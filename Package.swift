// swift-tools-version:5.9

import Foundation
import PackageDescription

// The release workflow fills these in, with ios/pin.sh, in the commit that it tags.
let releaseURL = ""
let releaseChecksum = ""

let swift = "bindings/swift/Sources"
let builtFramework = "CAlamat.xcframework"

/// The Rust library: what ios/build.sh built here, or else a release's XCFramework, or else the system's.
func library() -> Target {
    #if os(macOS)
        if FileManager.default.fileExists(atPath: "\(Context.packageDirectory)/\(builtFramework)") {
            return .binaryTarget(name: "CAlamat", path: builtFramework)
        }
        if !releaseURL.isEmpty {
            return .binaryTarget(name: "CAlamat", url: releaseURL, checksum: releaseChecksum)
        }
    #endif
    return .systemLibrary(name: "CAlamat", path: "\(swift)/CAlamat", pkgConfig: "alamat")
}

let concurrency: [SwiftSetting] = [.enableExperimentalFeature("StrictConcurrency")]

let package = Package(
    name: "Alamat",
    platforms: [.iOS(.v15), .macOS(.v12)],
    products: [
        .library(name: "Alamat", targets: ["Alamat"]),
        .library(name: "AlamatIndonesia", targets: ["AlamatIndonesia"]),
    ],
    targets: [
        library(),
        .target(
            name: "Alamat",
            dependencies: ["CAlamat"],
            path: "\(swift)/Alamat",
            resources: [.copy("PrivacyInfo.xcprivacy")],
            swiftSettings: concurrency
        ),
        .target(
            name: "AlamatIndonesia",
            dependencies: ["Alamat"],
            // A target's resources must lie inside its folder.
            path: "models",
            sources: ["Parser+Indonesia.swift"],
            resources: [.copy("id.alamat")],
            swiftSettings: concurrency
        ),
    ]
)
