#!/usr/bin/env bash
# Usage: test.sh BUILD
# Tests the package in Node and Chromium, its tarball with the manual's examples, and the page.
source "$(dirname "$0")/toolchain.sh"
build=$(realpath "$1")
export SITE=$work/web/site APP
APP=$(mktemp -d)
trap 'rm -rf "$APP"' EXIT

debian chromium
rm -rf "$SITE"
"$root/demo/build.sh" "$SITE" > /dev/null
conform "$build" node "$web/tests/conformance.js"

# The page's build has laid out the package.
tarball=$(cd "$web" && npm pack --silent --ignore-scripts --pack-destination "$APP")
echo '{ "type": "module" }' > "$APP/package.json"
(cd "$APP" && npm install --silent --offline "./$tarball")
example web.md js > "$APP/example.js"
block web.md html > "$APP/plain.html"

log=$work/web/tests.log
status=0
node --test --test-reporter spec --test-concurrency 1 "$web"/tests/*.test.js > "$log" || status=$?
((status == 0)) || cat "$log"
awk '$2 == "pass" { passed = $3 } $2 == "fail" { failed = $3 } END { print "web: " passed " passed, " failed " failed" }' "$log"
exit $status
