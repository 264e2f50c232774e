#!/usr/bin/env bash
# Usage: install.sh FOLDER
# Writes the Swift package, with the `id` pack as its resource.
set -euo pipefail
source "$(dirname "$0")/../common.sh"

rm -rf "$1/Sources"
mkdir -p "$1"
cp -Rp "$root"/bindings/swift/{Package.swift,Sources} "$1/"
cp -p "$root/models/id.alamat" "$1/Sources/AlamatIndonesia/"
cp -p "$root/ios/PrivacyInfo.xcprivacy" "$1/Sources/Alamat/"
