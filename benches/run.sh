#!/usr/bin/env bash
# run.sh BUILD [OPTION]...: builds the benchmarks' programs, fetches the peers and runs report.py.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
build=$(realpath "$1")
mkdir -p "$build/bench"

rust=$(cargo bench --locked --features jni --bench rust --no-run --message-format json-render-diagnostics |
    grep '"kind":\["bench"\]' | sed 's/.*"executable":"\([^"]*\)".*/\1/')
cp "$rust" "$build/bench/rust"
"${CC:-cc}" -O2 -Wall -Wextra -Werror -Iinclude benches/c.c -o "$build/bench/c" \
    -L"$build" -Wl,-rpath,"$build" -lalamat -pthread
once peers venv usaddress==0.5.16 fastaddress==0.1.0

export ORT_DYLIB_PATH=${ORT_DYLIB_PATH:-$build/libonnxruntime.so}
exec "$cache/peers/bin/python" -B benches/report.py "$@"
