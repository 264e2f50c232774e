#!/usr/bin/env bash
# Usage: pin.sh URL ZIP [MANIFEST]
# Points Package.swift's binary target at a release's XCFramework: ZIP, which URL will serve.
set -euo pipefail
manifest=${3:-$(dirname "$0")/../Package.swift}

checksum=$(sha256sum "$2" | cut -d' ' -f1)
sed -i -e "s|^let releaseURL = .*|let releaseURL = \"$1\"|" \
    -e "s|^let releaseChecksum = .*|let releaseChecksum = \"$checksum\"|" "$manifest"
grep -q "$checksum" "$manifest"
