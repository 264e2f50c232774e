#!/usr/bin/env bash
# Lays out the package in this folder. `npm pack` runs it first.
source "$(dirname "$0")/toolchain.sh"
cd "$web"
[[ $(npm pkg get version) == "\"$version\"" ]] || { echo "package.json needs the version $version" >&2; exit 1; }

wasm_cargo build
rm -rf lib models
tsc
cp "$work/web/cargo/wasm32-unknown-unknown/release/alamat_web.wasm" lib/alamat.wasm
cp "$root"/models/{id,world}.alamat lib/
echo "export const sizes = { id: $(wc -c < lib/id.alamat), world: $(wc -c < lib/world.alamat) };" > lib/sizes.js

tar -C "$root" -cf - models/{id,world}/README.md | tar -xf -
cp "$root/docs/web.md" README.md
add_notices . --manifest-path "$web/Cargo.toml"
