#!/usr/bin/env bash
# Prints the bytes of the stripped aarch64 Linux library, as an app without ONNX Runtime ships it.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

cross_gcc
cross_build aarch64-unknown-linux-gnu cdylib jni,builtin --quiet
aarch64-linux-gnu-strip -o "$cross_folder/stripped.so" "$cross_folder/aarch64-unknown-linux-gnu/mobile/libalamat.so"
wc -c <"$cross_folder/stripped.so"
