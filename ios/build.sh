#!/usr/bin/env bash
# Usage: build.sh [--onnxruntime]
# Builds the Swift package, with an XCFramework for iOS, its simulator and macOS, in dist/swift/Alamat.
# It writes dist/alamat-VERSION-apple[-onnxruntime].zip with that package, ...-xcframework.zip for
# Package.swift's binary target, and the unstripped libraries in ...-symbols.zip.
# With --onnxruntime the library calls an ONNX Runtime that the app links. It needs rustup and Xcode.
set -euo pipefail
source "$(dirname "$0")/../bindings/common.sh"
cd "$root"

case ${1:-} in
    "") features=ffi,builtin name=alamat-$version-apple ;;
    --onnxruntime) features=ffi,builtin,onnxruntime-linked name=alamat-$version-apple-onnxruntime ;;
    *) echo "usage: $0 [--onnxruntime]" >&2 && exit 2 ;;
esac
export IPHONEOS_DEPLOYMENT_TARGET=15.0 MACOSX_DEPLOYMENT_TARGET=12.0
out=$work/apple
package=dist/swift/Alamat
rm -rf "$out" "$package" "dist/$name"{,-xcframework,-symbols}.zip

# In a folder of their own, since Xcode merges the headers of all of an app's XCFrameworks.
mkdir -p "$out/include/CAlamat"
cp include/*.h "$out/include/CAlamat/"
printf 'module CAlamat {\n    header "alamat.h"\n    export *\n}\n' > "$out/include/CAlamat/module.modulemap"

# slice NAME RUST_TARGET...
slices=()
slice() {
    local libraries=()
    for target in "${@:2}"; do
        rustup target add "$target"
        cargo rustc --locked --lib --crate-type staticlib --profile mobile --target "$target" \
            --no-default-features --features "$features"
        libraries+=("$out/$target.a")
        ios/prelink.sh "$target" "target/$target/mobile/libalamat.a" "$out/$target.a"
    done
    mkdir -p "$out/$1" "$out/symbols/$1"
    lipo -create "${libraries[@]}" -output "$out/symbols/$1/libalamat.a"
    strip -S "$out/symbols/$1/libalamat.a" -o "$out/$1/libalamat.a"
    slices+=(-library "$out/$1/libalamat.a" -headers "$out/include")
}
slice device aarch64-apple-ios
slice simulator aarch64-apple-ios-sim x86_64-apple-ios
slice macos aarch64-apple-darwin x86_64-apple-darwin

bindings/swift/install.sh "$package"
xcodebuild -create-xcframework "${slices[@]}" -output "$package/CAlamat.xcframework"

add_notices "$package"
(cd "$package" && zip -qr "$root/dist/$name-xcframework.zip" CAlamat.xcframework LICENSE-* NOTICE.md THIRD-PARTY-NOTICES.txt)
(cd dist/swift && zip -qr "../$name.zip" Alamat)
(cd "$out/symbols" && zip -qr "$root/dist/$name-symbols.zip" .)
