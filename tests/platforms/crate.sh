#!/usr/bin/env bash
# Checks the ways that Cargo delivers alamat: the crates, and `cargo install` of a checkout and of the
# last commit. They reuse the dependencies in target/release, and leave alamat's own crates unoptimised.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
folder=$(mktemp -d)
# The install puts its own programs in target/release, and a build puts the real ones back.
trap 'rm -rf "$folder"; make --silent -C "$checkout" build' EXIT
shared=(--quiet --features jni --target-dir "$checkout/target")
unset ORT_DYLIB_PATH

finds_street() {
    "$1" parse "Jl. Mawar No. 5, Tebet, Jakarta Selatan" | grep 'Jl. Mawar' >/dev/null
}

cargo install --locked "${shared[@]}" --path . --root "$folder/from-path"
finds_street "$folder/from-path/bin/alamat"

# Cargo's own verification would compile every dependency again, in another profile.
cargo package --workspace --locked --quiet --allow-dirty --no-verify --target-dir "$folder"
cd "$folder"
mkdir .cargo
for crate in package/*.crate; do
    bytes=$(wc -c <"$crate")
    echo "${crate##*/} has $bytes bytes, and the registry takes $((10 * 1024 * 1024))"
    ((bytes <= 10 * 1024 * 1024))
    tar -xzf "$crate"
    unpacked=$(basename "$crate" .crate)
    echo "patch.crates-io.${unpacked%-*}.path = '$unpacked'" >>.cargo/config.toml
    shared+=(--config "profile.release.package.${unpacked%-*}.opt-level=0")
done
cargo check --release "${shared[@]}" --manifest-path alamat-[0-9]*/Cargo.toml

# An app's own shared library keeps its own name.
cargo new --quiet --vcs none --lib shop
cp "$checkout/Cargo.lock" shop/
cat >>shop/Cargo.toml <<END
alamat = { version = "*", default-features = false, features = ["builtin"] }
[lib]
crate-type = ["cdylib"]
[profile.dev]
debug = false
END
echo '#[unsafe(no_mangle)] extern "C" fn shop_opens() -> bool { alamat::Parser::open("id.alamat").is_ok() }' >shop/src/lib.rs
cargo build --quiet --manifest-path shop/Cargo.toml
readelf --dynamic shop/target/debug/libshop.so >dynamic
if grep -e SONAME -e NODELETE dynamic; then exit 1; fi

rm -r .cargo
cargo install --locked "${shared[@]}" --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)" --root from-git alamat
finds_street from-git/bin/alamat
echo "crate: 5 passed, 0 failed"
