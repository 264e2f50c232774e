#!/usr/bin/env bash
# Checks the Rust, TypeScript, JavaScript and CSS of the package and the page.
source "$(dirname "$0")/toolchain.sh"
cd "$root"

cargo fmt --check --manifest-path "$web/Cargo.toml"
wasm_cargo clippy -- -D warnings
# The page is checked against the declarations that this writes.
tsc --project "$web"
tsc --project demo --noEmit
eslint --config "$web/eslint.config.js" --max-warnings 0 bindings/web demo
prettier --check --log-level warn --print-width 110 demo "$web"/{src,tests,*.js} '!**/src/{codecs,types}.ts'
