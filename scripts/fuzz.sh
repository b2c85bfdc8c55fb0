#!/usr/bin/env bash
# Fuzzes the readers, starting from the repository's own files. Usage: scripts/fuzz.sh [SECONDS [TARGET...]]
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh
export PATH="$TOOL_CACHE/cargo-fuzz/bin:$PATH"
has cargo-fuzz || cargo install cargo-fuzz --locked --quiet --debug --root "$TOOL_CACHE/cargo-fuzz"

seconds=${1:-600}
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || targets=(scenario link pasted packets import script recording)

mkdir -p fuzz/corpus/{scenario,link,pasted,packets,import,script,recording}
for folder in tests/{scenarios,gauntlet,frozen} scenarios; do cp "$folder"/*.json fuzz/corpus/scenario; done
cp tests/frozen/*.link fuzz/corpus/link
# A checksum would turn every mutation away, so the target also takes a bare payload.
for link in tests/frozen/*.link; do
  node -e 'process.stdout.write(Buffer.from(fs.readFileSync(0, "utf8").split("#v1.")[1].split(".")[0], "base64url"))' \
    <"$link" >"fuzz/corpus/link/$(basename "$link").payload"
done
cp tests/fixtures/character.txt fuzz/seeds/pasted/* fuzz/corpus/pasted
cp tests/fixtures/*.{obj,t3d} fuzz/seeds/import/* fuzz/corpus/import
cp fuzz/seeds/script/* fuzz/corpus/script
cp fuzz/seeds/recording/* fuzz/corpus/recording

# The crate's one unsafe line does not depend on the input, and without a sanitizer stable Rust will do. Overflows panic.
for target in "${targets[@]}"; do
  cargo fuzz run --sanitizer none -O --debug-assertions "$target" -- -max_total_time="$seconds" -max_len=8192 -timeout=30
done
