#!/usr/bin/env bash
# Usage: test.sh BUILD
# Tests an unoptimised wheel, its stubs, the manual's examples, and an install from the last commit.
source "$(dirname "$0")/toolchain.sh"
build=$(realpath "$1")
export ALAMAT_COMMAND=$build/alamat

rm -rf "$out/wheel"
maturin build --quiet --manifest-path "$package/Cargo.toml" --profile dev --compression-level 1 --out "$out/wheel"
use_wheel "$out"/wheel/*.whl
# Away from the sources, which Python could import instead of the wheel.
cd "$out"

pytest --quiet -p no:cacheprovider "$package/tests" | sed -E '$s/^([0-9]+ passed) in .*/python: \1, 0 failed/'
conform "$build" python "$package/tests/conformance.py"

python -m mypy.stubtest --mypy-config-file "$package/pyproject.toml" --concise alamat
example python.md python > example.py
mypy --config-file "$package/pyproject.toml" --no-error-summary example.py
output=$(python -W error example.py)
[[ $output == "Jl. Mawar"* ]]

"$package/installs.sh" "$out"/wheel/*.whl
MATURIN_PEP517_ARGS="--profile dev" "$package/installs.sh" \
    "git+file://$root@$(git -C "$root" rev-parse HEAD)#subdirectory=bindings/python"
echo "python package: 5 passed, 0 failed"
