// swift-tools-version:6.0
// Uses the Alamat package as an app does. checks.sh lays the two side by side, and adds the examples.

import PackageDescription

let alamat: [Target.Dependency] = [.product(name: "AlamatIndonesia", package: "alamat")]

let package = Package(
    name: "checks",
    platforms: [.macOS(.v13)],
    dependencies: [.package(url: "file://\(Context.packageDirectory)/../alamat", branch: "main")],
    targets: [
        .executableTarget(name: "bench", dependencies: alamat),
        .executableTarget(name: "conformance", dependencies: alamat),
        .executableTarget(name: "example", dependencies: alamat),
        .testTarget(name: "AlamatTests", dependencies: alamat),
    ]
)
