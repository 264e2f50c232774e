#!/usr/bin/env bash
# Checks the crate with rustfmt and clippy, and the Python sources with mypy. The root's ruff covers them too.
source "$(dirname "$0")/toolchain.sh"
cd "$package"

cargo fmt --check
cargo clippy --quiet --locked -- -D warnings
mypy --cache-dir "$out/mypy" alamat ./*.py "$root/examples/spark.py"
