#!/usr/bin/env bash
# Usage: bench.sh BUILD PACK INPUTS [QUERIES]
# Times the release's wheel. Without QUERIES, the inputs are US addresses, and fastaddress is timed too.
source "$(dirname "$0")/toolchain.sh"
"$package/build.sh" >&2
use_wheel "$root"/dist/alamat-*.whl

# -P keeps the script's folder, with the package's sources, from hiding the wheel.
python -P "$package/bench.py" "${@:2}"
