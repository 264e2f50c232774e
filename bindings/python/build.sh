#!/usr/bin/env bash
# Writes dist/alamat-*.whl. On Linux, zig links it against the oldest glibc that a release supports.
set -euo pipefail
cd "$(dirname "$0")"
python=${PYTHON:-python3}
dist=../../dist
export CARGO_TARGET_DIR=$PWD/../../target/bindings/python/cargo

"$python" ../../scripts/notices.py > licenses/THIRD-PARTY-NOTICES.txt
rm -f "$dist"/alamat-*.whl
if [[ $(uname) == Linux ]]; then
    source ../../scripts/tools.sh
    once maturin venv maturin==1.17.3
    with_zig "$cache/maturin/bin/maturin" build --release --zig --compatibility "manylinux_${oldest_glibc/./_}" --out "$dist"
else
    "$python" -m pip wheel --no-deps --wheel-dir "$dist" .
fi
./installs.sh "$dist"/alamat-*.whl
