#!/usr/bin/env bash
# Usage: bench.sh INPUTS
# Times the release's wheel against fastaddress on US addresses: a line each, or JSON lines with `text`.
source "$(dirname "$0")/toolchain.sh"
"$package/build.sh" >&2
use_wheel "$root"/dist/alamat-*.whl

# -P keeps the script's folder, with the package's sources, from hiding the wheel.
PYTHONPATH=$PYTHONPATH:$root/benches python -P "$package/bench.py" "$1"
