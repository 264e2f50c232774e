#!/usr/bin/env bash
# Usage: bench.sh BUILD PACK INPUTS
# Times Chromium against BUILD/bench/rust, which `make bench` builds. INPUTS has a text a line.
source "$(dirname "$0")/toolchain.sh"

debian chromium
"$web/compile.sh"
node "$web/tests/bench.js" "$1/bench/rust" "$2" "$3"
