#!/usr/bin/env bash
# Usage: build.sh [FOLDER]
# Leaves the site in FOLDER, by default dist/demo. Any static server can serve it, at any path.
source "$(dirname "$0")/../bindings/web/toolchain.sh"
site=${1:-$root/dist/demo}

"$web/compile.sh"
mkdir -p "$site/lib"
tsc --project "$root/demo" --outDir "$site"
cp "$root"/demo/{index.html,*.css} "$site/"
cp "$web"/lib/{*.js,alamat.wasm,id.alamat} "$site/lib/"
(cd "$web" && tail --lines +1 NOTICE.md models/id/README.md LICENSE-* THIRD-PARTY-NOTICES.txt) > "$site/licences.txt"
echo "$site"
