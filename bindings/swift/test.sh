#!/usr/bin/env bash
# Usage: test.sh BUILD
# Tests the Swift API and the manual's example, and checks the syntax of the iOS sample.
source "$(dirname "$0")/checks.sh"
programs=$out/checks/.build/debug
cd "$root"

swift_build --build-tests
with_alamat "$programs/checksPackageTests.xctest" > "$out/tests.log" || { cat "$out/tests.log"; exit 1; }
conform "$build" with_alamat "$programs/conformance"
run_example "$prefix" with_alamat "$programs/example"
with_swift swiftc -parse ios/Sample.swiftpm/*.swift

echo "swift: $(($(grep -c '^Test Case .* passed' "$out/tests.log") + 1)) passed, 0 failed"
