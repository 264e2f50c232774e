#!/usr/bin/env bash
# Writes docs/demo.png, the README's picture of the page.
source "$(dirname "$0")/../bindings/web/toolchain.sh"
picture=$root/docs/demo.png

debian chromium fonts-roboto-unhinted pngquant
site=$("$root/demo/build.sh")
node "$web/tests/screenshot.js" "$site" "$picture"
pngquant --force --strip --nofs --output "$picture" "$picture"
