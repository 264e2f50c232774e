#!/usr/bin/env bash
# Writes the npm package, dist/alamat-VERSION.tgz.
source "$(dirname "$0")/toolchain.sh"

mkdir -p "$root/dist"
cd "$web"
echo "dist/$(npm pack --silent --pack-destination "$root/dist")"
