#!/usr/bin/env bash
# Writes the Linux release archive as `make dist` does, but linked against glibc 2.28, whatever this machine has.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

host=$(rustc -vV | sed -n 's/^host: //p')
build=target/$host/release
with_zig cargo zigbuild --release --locked --features jni --target "$host.$oldest_glibc"
needs_only_oldest_glibc "$build"/{alamat,libalamat.so}
"${PYTHON:-python3}" scripts/get_onnxruntime.py "$build"
scripts/dist.sh "$build"
