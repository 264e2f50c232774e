#!/usr/bin/env bash
# Links the macOS libraries on Linux, and checks what they export. Nothing here can run them.
set -euo pipefail
cd "$(dirname "$0")/../.."
source scripts/tools.sh
cross_unoptimised
target=aarch64-apple-darwin
out=$cross_folder/$target/mobile
llvm=$cache/cross-rustc/lib/rustlib/x86_64-unknown-linux-gnu/bin

cross_cargo=(cargo-zigbuild)
with_zig cross_build $target cdylib,staticlib ffi,builtin --quiet

exports() {
    "$llvm/llvm-nm" --no-llvm-bc --extern-only --defined-only --just-symbol-name "$1" | grep -v -e '^$' -e ':$' | sort
}

abi() {
    sed -n 's/^\(alamat_[a-z_]*\) (.*/_\1/p' include/alamat.h | sort
}

# Linked by zig, the library exports more than the list that rustc gives, so this checks only that none is missing.
test -z "$(comm -13 <(exports "$out/libalamat.dylib") <(abi))"
"$llvm/llvm-objdump" --macho --dylib-id "$out/libalamat.dylib" | grep -Fx '@rpath/libalamat.1.dylib'

apple_linker
LD=$(echo "$cache"/ld64/bin/arm64-apple-darwin*-ld) AR=$llvm/llvm-ar ios/prelink.sh $target "$out/libalamat.a" "$out/prelinked.a"
diff <(exports "$out/prelinked.a") <(abi)

# An app links with it beside another Rust library, which has one of Rust's own symbols too.
echo 'void rust_eh_personality(void) {}' >"$out/other.c"
with_zig python-zig cc -target aarch64-macos -Iinclude examples/c/example.c "$out/other.c" "$out/prelinked.a" -o "$out/example"
echo "apple: 4 passed, 0 failed"
