#!/usr/bin/env bash
# Writes the board as a static site, with the engine as WebAssembly:
#
#     scripts/site.sh DIR
#
# Any web server can serve DIR, from any path. It must be new, empty, or an earlier site.
set -euo pipefail

if (($# != 1)); then
    echo "usage: site.sh DIR" >&2
    exit 2
fi
if [[ -e $1 && -n $(ls -A "$1") && ! -e $1/engine/nacre_bg.wasm ]]; then
    echo "error: $1 is not empty, and is not an earlier site" >&2
    exit 2
fi
mkdir -p "$1"
site=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# The search recurses deeply, so it gets the stack that it has natively.
CARGO_ENCODED_RUSTFLAGS=$'-Ctarget-feature=+simd128\x1f-Clink-arg=-zstack-size=8388608' \
    scripts/cross.sh wasm32-unknown-unknown build --locked --profile site --package nacre-wasm

cp -r web/page/. "$stage"
rm "$stage/engine/messages.d.ts"
cp web/site/{link,worker,host}.js "$stage/engine"
cp web/site/{install.js,manifest.json,icon-*.png} LICENSE "$stage"
sed -e '/scripts\/site.sh adds/{r web/site/head.html' -e 'd;}' web/page/index.html >"$stage/index.html"
cargo run --quiet --locked --package nacre-bindgen -- \
    "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/site/nacre_wasm.wasm" "$stage/engine"

files=$(cd "$stage" && find . -type f | sort)
build=$(cd "$stage" && xargs cat <<<"$files" | cksum)
sed -e "s|^const BUILD = .*|const BUILD = \"$build\";|" \
    -e "s|^const FILES = .*|const FILES = \"${files//$'\n'/ }\".split(\" \");|" \
    web/site/offline.js >"$stage/offline.js"

cp -r "$stage/." "$site"
chmod a+rx "$site"
echo "$1: $(tar -C "$stage" -cf - . | gzip | wc -c) bytes compressed"
