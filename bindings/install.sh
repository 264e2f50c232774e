#!/usr/bin/env bash
# Usage: install.sh PREFIX
# Adds the C++, Kotlin and Swift APIs to a folder that holds the library in lib/.
set -euo pipefail
here=$(dirname "$0")

"$here/cpp/install.sh" "$1"
"$here/kotlin/install.sh" "$1"
"$here/swift/install.sh" "$1/swift/Alamat"
