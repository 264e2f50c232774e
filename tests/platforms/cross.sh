#!/usr/bin/env bash
# cross.sh BUILD: compiles the library for Android and iOS, and runs the conformance cases on
# aarch64 Linux under qemu, on both engines. The builds are unoptimised, which is much quicker.
set -euo pipefail
build=$(realpath "${1:?usage: cross.sh BUILD}")
cd "$(dirname "$0")/../.."
source scripts/tools.sh
cross_unoptimised

cross_build aarch64-linux-android staticlib jni,builtin,onnxruntime --quiet
cross_build aarch64-apple-ios staticlib ffi,builtin,onnxruntime-linked --quiet

cross_gcc
cross_build aarch64-unknown-linux-gnu cdylib ffi,builtin,onnxruntime --quiet
out=$PWD/$cross_folder/aarch64-unknown-linux-gnu/mobile
ln -sf libalamat.so "$out/libalamat.so.1"
python3 scripts/get_onnxruntime.py --system Linux-aarch64 "$out/runtime"
aarch64-linux-gnu-gcc -Iinclude tests/c/conformance.c -o "$out/conformance" -L"$out" -Wl,-rpath,"$out" -lalamat

# ONNX Runtime crashes under the qemu of Debian 12; Swift's Debian 13 root has a newer one.
bindings/swift/toolchain.sh
qemu=$(PATH=$cache/swift/usr/bin:$PATH command -v qemu-aarch64)
conformance() {
    "$qemu" -L /usr/aarch64-linux-gnu "$out/conformance" "$1" <tests/conformance/cases.txt
}
ORT_DYLIB_PATH=$out/runtime/libonnxruntime.so conformance onnxruntime |
    tests/conformance/check.py "$build" --tolerance 0.05
# The built-in engine gives this machine's answers exactly, with every set of instructions.
for instructions in neon-dot neon; do
    ALAMAT_SIMD=$instructions conformance builtin | tests/conformance/check.py "$build"
done
