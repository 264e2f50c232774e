#!/usr/bin/env bash
# Usage: bench.sh INPUTS
# Times an optimised wheel against fastaddress on US addresses: a line each, or JSON lines with `text`.
source "$(dirname "$0")/toolchain.sh"
build_wheel release

# -P keeps the script's folder, with the package's sources, from hiding the wheel.
PYTHONPATH=$out/release/site:$root/benches python -P "$package/bench.py" "$1"
