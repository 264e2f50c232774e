#!/usr/bin/env bash
# Writes the generated parts of the bindings. With --check, fails if one is stale instead.
set -euo pipefail

cargo run --quiet --locked --manifest-path "$(dirname "$0")/generator/Cargo.toml" -- "$@"
