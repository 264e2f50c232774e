#!/usr/bin/env bash
# Usage: bench.sh BUILD PACK INPUTS QUERIES
source "$(dirname "$0")/checks.sh"
program=$out/checks/.build/release/bench
mapfile -t files < <(realpath "${@:2}")
swift_sees+=("${files[@]}")
cd "$root"

swift_build --configuration release --product bench
with_alamat "$program" "${files[@]}"
