# shellcheck shell=bash
# Sourced with BUILD as $1: lays out the package, and beside it the one that uses it.
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"
build=$(realpath "$1")
out=$work/swift
prefix=$out/prefix
stage "$build" "$prefix"
swift_sees+=("$prefix"/lib/lib*)
"$root/bindings/swift/install.sh" "$out/Alamat"

rm -rf "$out"/checks/{Sources,Tests}
cp -Rp "$root/bindings/swift/checks" "$out/"
mkdir "$out/checks/Sources/example"
example swift.md swift > "$out/checks/Sources/example/main.swift"
touch -r "$root/docs/swift.md" "$out/checks/Sources/example/main.swift"
cp -p "$root/ios/Sample.swiftpm/Order.swift" "$out/checks/Tests/AlamatTests/"

# Runs a command where Swift, the library and the packs are found.
with_alamat() {
    with_swift env PKG_CONFIG_PATH="$prefix/lib/pkgconfig" LD_LIBRARY_PATH="$prefix/lib" PACKS="$prefix/share/alamat" "$@"
}

swift_build() {
    (cd "$out/checks" && with_alamat swift build --quiet -Xswiftc -warnings-as-errors "$@") >&2
}
