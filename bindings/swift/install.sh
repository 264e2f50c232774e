#!/usr/bin/env bash
# Usage: install.sh FOLDER
# Copies the files that the Swift package needs, laid out as in the repository.
set -euo pipefail
source "$(dirname "$0")/../common.sh"

rm -rf "$1"/{bindings,models}
mkdir -p "$1"
tar -C "$root" -cf - Package.swift bindings/swift/Sources include models/{id.alamat,Parser+Indonesia.swift} | tar -C "$1" -xf -
