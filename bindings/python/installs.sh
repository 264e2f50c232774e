#!/usr/bin/env bash
# Usage: installs.sh WHEEL_OR_ADDRESS
# Installs the package outside the checkout, and parses with both packs where no other package can be imported.
set -euo pipefail
python=${PYTHON:-python3}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

"$python" -m pip --disable-pip-version-check install --quiet --root-user-action ignore --target "$folder" "$1"
(cd "$folder" && "$python" -E -S -c '
import alamat
assert alamat.parse("Jl. Mawar No. 5, Tebet, Jaksel").region.code == "31.74.01"
assert alamat.Parser("world").parse("742 Maple Street, Springfield, IL 62704").get("postcode").value == "62704"
')
for notice in LICENSE-APACHE LICENSE-MIT NOTICE.md; do
    cmp "$(dirname "$0")/../../$notice" "$folder"/alamat-*.dist-info/licenses/licenses/$notice
done
