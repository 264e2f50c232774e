#!/usr/bin/env bash
# Usage: prelink.sh RUST_TARGET LIBRARY OUTPUT
# Merges a static library into one object in which only the C ABI is visible. Rust's own symbols
# would clash with those of any other Rust library in the app. LD and AR can name Apple's tools.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

case $1 in
    *-darwin) platform=(macos 12.0 12.0) ;;
    aarch64-apple-ios) platform=(ios 15.0 15.0) ;;
    *) platform=(ios-simulator 15.0 15.0) ;;
esac
processor=${1%%-*}
sed -n 's/^\(alamat_[a-z_]*\) (.*/_\1/p' "$(dirname "$0")/../include/alamat.h" > "$folder/exports"
roots=()
while read -r symbol; do roots+=(-u "$symbol"); done < "$folder/exports"

"${LD:-ld}" -r -arch "${processor/aarch64/arm64}" -platform_version "${platform[@]}" \
    -exported_symbols_list "$folder/exports" "${roots[@]}" "$2" -o "$folder/alamat.o"
rm -f "$3"
"${AR:-ar}" rcs "$3" "$folder/alamat.o"
