# shellcheck shell=bash
# Sourced with BUILD as $1: lays out the package, and beside it the one that uses it.
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"
build=$(realpath "$1")
out=$work/swift
prefix=$out/prefix
stage "$build" "$prefix"
swift_sees+=("$prefix"/lib/lib*)

# An app adds the package by a git URL, and so do the checks: this repository has the working tree's files.
rm -rf "$out"/{alamat,checks}
"$root/bindings/swift/install.sh" "$out/alamat"
git -C "$out/alamat" init --quiet --initial-branch main
git -C "$out/alamat" add .
git -C "$out/alamat" -c user.name=checks -c user.email= commit --quiet --message "The working tree"

cp -Rp "$root/bindings/swift/checks" "$out/"
mkdir "$out/checks/Sources/example"
example swift.md swift > "$out/checks/Sources/example/main.swift"
cp -p "$root/ios/Sample.swiftpm/Order.swift" "$out/checks/Tests/AlamatTests/"

# Runs a command where Swift, the library and the packs are found.
with_alamat() {
    with_swift env PKG_CONFIG_PATH="$prefix/lib/pkgconfig" LD_LIBRARY_PATH="$prefix/lib" PACKS="$prefix/share/alamat" "$@"
}

swift_build() {
    (cd "$out/checks" && with_alamat swift build --quiet --disable-dependency-cache -Xswiftc -warnings-as-errors "$@") >&2
}
