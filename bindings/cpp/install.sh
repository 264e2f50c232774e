#!/usr/bin/env bash
# Usage: install.sh PREFIX
# Adds the C++ headers and the CMake and pkg-config files. The folder can be moved afterwards.
set -euo pipefail
source "$(dirname "$0")/../common.sh"
here=$root/bindings/cpp

mkdir -p "$1/include" "$1/lib/cmake/alamat" "$1/lib/pkgconfig"
cp -Rp "$here/include/." "$1/include/"

fill() {
    sed "s/@VERSION@/$version/" "$here/package/$1" > "$2/$1"
}
fill alamatConfig.cmake "$1/lib/cmake/alamat"
fill alamatConfigVersion.cmake "$1/lib/cmake/alamat"
fill alamat.pc "$1/lib/pkgconfig"
fill alamat-static.pc "$1/lib/pkgconfig"
