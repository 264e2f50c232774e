#!/usr/bin/env bash
# glibc.sh BUILD: links BUILD's library against the oldest glibc, as a release is, and runs the conformance cases on it.
set -euo pipefail
build=$(realpath "${1:?usage: glibc.sh BUILD}")
cd "$(dirname "$0")/../.."
source scripts/tools.sh
program=$build/conformance-oldest-glibc

with_zig python-zig cc -target "x86_64-linux-gnu.$oldest_glibc" -s -Iinclude tests/c/conformance.c "$build/libalamat.a" -lunwind -o "$program"
needs_only_oldest_glibc "$program"
"$program" builtin <tests/conformance/cases.txt | tests/conformance/check.py "$build"
