// swift-tools-version:5.9
// install.sh completes this package with its resources, and ios/build.sh with the XCFramework.

import Foundation
import PackageDescription

let framework = "CAlamat.xcframework"
let library: Target =
    FileManager.default.fileExists(atPath: "\(Context.packageDirectory)/\(framework)")
    ? .binaryTarget(name: "CAlamat", path: framework)
    : .systemLibrary(name: "CAlamat", pkgConfig: "alamat")

let concurrency: [SwiftSetting] = [.enableExperimentalFeature("StrictConcurrency")]

let package = Package(
    name: "Alamat",
    platforms: [.iOS(.v15), .macOS(.v12)],
    products: [
        .library(name: "Alamat", targets: ["Alamat"]),
        .library(name: "AlamatIndonesia", targets: ["AlamatIndonesia"]),
    ],
    targets: [
        library,
        .target(
            name: "Alamat",
            dependencies: ["CAlamat"],
            resources: [.copy("PrivacyInfo.xcprivacy")],
            swiftSettings: concurrency
        ),
        .target(
            name: "AlamatIndonesia",
            dependencies: ["Alamat"],
            resources: [.copy("id.alamat")],
            swiftSettings: concurrency
        ),
    ]
)
