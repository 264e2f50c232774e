#!/usr/bin/env bash
# Run, it installs what the Python checks need. Sourced, it also puts that on PATH.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
source "$root/scripts/tools.sh"
# shellcheck disable=SC2034 # the scripts that source this one use it
package=$root/bindings/python
out=$work/python
export CARGO_TARGET_DIR=$out/cargo PYTHONDONTWRITEBYTECODE=1

once python venv maturin==1.17.3 mypy==2.5.0 pandas==3.1.2 polars==2.2.0 pyarrow==27.0.0 pytest==9.2.0 \
    fastaddress==0.1.0
export PATH=$cache/python/bin:$PATH

# use_wheel WHEEL: lets the tools' Python import the package.
use_wheel() {
    export PYTHONPATH=$out/site
    rm -rf "$PYTHONPATH"
    pip_into --target "$PYTHONPATH" "$1" "$cache/python"
}
