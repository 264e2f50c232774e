// swift-tools-version:5.9
// Run ios/build.sh, then open this folder in Xcode.

import AppleProductTypes
import PackageDescription

let package = Package(
    name: "Sample",
    platforms: [.iOS("17.0")],
    products: [
        .iOSApplication(
            name: "Sample",
            targets: ["Sample"],
            bundleIdentifier: "id.alamat.sample",
            displayVersion: "1.0",
            bundleVersion: "1",
            supportedDeviceFamilies: [.phone, .pad],
            supportedInterfaceOrientations: [.portrait]
        )
    ],
    dependencies: [.package(path: "../../dist/swift/Alamat")],
    targets: [
        .executableTarget(name: "Sample", dependencies: [.product(name: "AlamatIndonesia", package: "Alamat")], path: ".")
    ]
)
