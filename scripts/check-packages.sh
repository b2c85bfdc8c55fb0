#!/usr/bin/env bash
# Installs the committed tree as a user would, in each of four ways, and uses the result.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
ensure_chromium
cp scenarios/ledges.json "$work"

# Takes what to give `npm install`.
use_npm_package() {
  local project
  project=$(mktemp -d "$work/project.XXXX")
  (cd "$project" && npm init -y >/dev/null && npm install --no-audit --no-fund "$1")
  node scripts/use-package.mjs "$project"
}

use_npm_package "$work/$(npm pack --silent --pack-destination "$work" | tail -1)"
use_npm_package "git+file://$checkout"

export CARGO_TARGET_DIR="$work/target"
cargo install --quiet --git "file://$checkout" --root "$work/from-git" sweeplab
"$work/from-git/bin/sweeplab" run "$work/ledges.json"
cargo package --quiet --no-verify
tar xzf "$CARGO_TARGET_DIR"/package/sweeplab-*.crate -C "$work"
cargo install --quiet --path "$work"/sweeplab-*/ --root "$work/from-crate"
"$work/from-crate/bin/sweeplab" run "$work/ledges.json"
echo "All four work."
