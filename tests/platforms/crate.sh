#!/usr/bin/env bash
# Checks the two ways that Cargo delivers alamat: the crate, and `cargo install` of the last commit.
# Both reuse the dependencies in target/release, and leave alamat itself unoptimised.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
folder=$(mktemp -d)
# The install puts its own programs in target/release, and a build puts the real ones back.
trap 'rm -rf "$folder"; make --silent -C "$checkout" build' EXIT
shared=(--locked --quiet --target-dir "$checkout/target" --config profile.release.package.alamat.opt-level=0)
unset ORT_DYLIB_PATH

# Cargo's own verification would compile every dependency again, in another profile.
cargo package --locked --quiet --allow-dirty --no-verify --target-dir "$folder"
crate=$(echo "$folder"/package/alamat-*.crate)
bytes=$(wc -c <"$crate")
echo "The crate has $bytes bytes, and the registry takes $((10 * 1024 * 1024))"
((bytes <= 10 * 1024 * 1024))
tar -xzf "$crate" -C "$folder"
cd "$folder"
cargo check --release "${shared[@]}" --manifest-path alamat-*/Cargo.toml

cargo install "${shared[@]}" --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)" --root installed alamat
installed/bin/alamat parse "Jl. Mawar No. 5, Tebet, Jakarta Selatan" | grep 'Jl. Mawar' >/dev/null
echo "crate: 2 passed, 0 failed"
