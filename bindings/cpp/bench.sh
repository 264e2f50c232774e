#!/usr/bin/env bash
# Usage: bench.sh BUILD PACK INPUTS QUERIES
set -euo pipefail
source "$(dirname "$0")/../common.sh"
prefix=$work/cpp/alamat
program=$work/cpp/bench
stage "$1" "$prefix"

is_fresh "$program" "$root/bindings/cpp" "$root/include" ||
    c++ -std=c++17 -O2 -Wall -Wextra -Werror "$root/bindings/cpp/tests/bench.cpp" -o "$program" \
        -I "$prefix/include" -L "$prefix/lib" -lalamat -Wl,-rpath,"$prefix/lib"
"$program" "${@:2}"
