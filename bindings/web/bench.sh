#!/usr/bin/env bash
# Usage: bench.sh BUILD PACK INPUTS QUERIES
source "$(dirname "$0")/toolchain.sh"

debian chromium
"$web/compile.sh"
node "$web/tests/bench.js" "${@:2}"
