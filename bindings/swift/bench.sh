#!/usr/bin/env bash
# Usage: bench.sh BUILD PACK INPUTS
source "$(dirname "$0")/checks.sh"
program=$out/checks/.build/release/bench
pack=$(realpath "$2") inputs=$(realpath "$3")
swift_sees+=("$pack" "$inputs")
cd "$root"

swift_build --configuration release --product bench
with_alamat "$program" "$pack" "$inputs"
