#!/usr/bin/env bash
# Draws docs/reading.png: the HTML page of a recording that says "bear" where the text has "boar".
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

node dist/cli/main.js score examples/bear.wav --text "We call it boar." --format html >"$work/page.html"
flags=(--headless --disable-gpu --disable-background-networking --disable-component-update --hide-scrollbars)
[ "$(id -u)" -ne 0 ] || flags+=(--no-sandbox)
"${CHROMIUM:-chromium}" "${flags[@]}" --user-data-dir="$work/profile" --window-size=1000,500 \
  --screenshot=docs/reading.png "file://$work/page.html"
