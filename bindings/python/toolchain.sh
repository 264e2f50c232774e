#!/usr/bin/env bash
# Run, it installs what the Python checks need. Sourced, it also defines `tools` and `build_wheel`.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
source "$root/scripts/tools.sh"
package=$root/bindings/python
out=$work/python
tools=$cache/python/bin
export CARGO_TARGET_DIR=$out/cargo PYTHONDONTWRITEBYTECODE=1

once python venv maturin==1.17.3 mypy==2.5.0 pandas==3.1.2 polars==2.2.0 pyarrow==27.0.0 pytest==9.2.0 \
    fastaddress==0.1.0
# PyO3 is compiled again whenever it is shown another interpreter.
export PATH=$tools:$PATH

# build_wheel PROFILE: leaves the wheel in $out/PROFILE, and its installed files in $out/PROFILE/site.
build_wheel() {
    rm -rf "${out:?}/$1"
    maturin build --quiet --manifest-path "$package/Cargo.toml" --profile "$1" --compression-level 1 --out "$out/$1" >&2
    pip_into --target "$out/$1/site" "$out/$1"/*.whl "$tools/.."
}
