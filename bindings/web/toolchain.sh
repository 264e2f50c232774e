#!/usr/bin/env bash
# Run, it installs Rust for WebAssembly and the npm tools. Sourced, it also puts them on PATH.
# It needs micromamba, and Node with npm.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
source "$root/scripts/tools.sh"
web=$root/bindings/web

once wasm-rust conda rust=1.93.1 rust-std-wasm32-unknown-unknown=1.93.1

install_npm_tools() {
    is_fresh "$web/node_modules/.package-lock.json" "$web/package-lock.json" || (cd "$web" && npm ci --silent >&2)
}
exclusively npm install_npm_tools

PATH=$web/node_modules/.bin:$PATH

# wasm_cargo COMMAND [ARGUMENT]...: the module's messages name no folder of the machine that built it.
wasm_cargo() {
    local flags=(-Ctarget-feature=+simd128 -Clink-arg=--compress-relocations "--remap-path-prefix=$root=alamat")
    # Cargo makes these folders when it first downloads.
    cargo fetch --quiet --locked --manifest-path "$web/Cargo.toml"
    for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
        flags+=("--remap-path-prefix=$registry=crates")
    done
    PATH=$cache/wasm-rust/bin:$PATH CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
        cargo "$1" --quiet --locked --manifest-path "$web/Cargo.toml" --target-dir "$work/web/cargo" \
        --target wasm32-unknown-unknown --release "${@:2}"
}
