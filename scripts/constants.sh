#!/usr/bin/env bash
# Prints include/alamat_constants.h: what cbindgen makes of the Rust constants and enums.
set -euo pipefail
cd "$(dirname "$0")/.."
version=0.29.2
tool=${XDG_CACHE_HOME:-$HOME/.cache}/alamat/cbindgen-$version
[ -x "$tool/bin/cbindgen" ] || cargo install --quiet cbindgen --version $version --debug --root "$tool" >&2

# Only these modules: the others have constants that are no part of the ABI.
root=$(mktemp --suffix .rs)
trap 'rm "$root"' EXIT
for module in src/ffi/mod crates/parser/src/{parser,options,address}; do
    name=${module%/mod}
    echo "#[path = \"$PWD/$module.rs\"] mod ${name##*/};"
done >"$root"
"$tool/bin/cbindgen" --quiet --config src/ffi/cbindgen.toml "$root"
