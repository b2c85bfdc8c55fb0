#!/usr/bin/env bash
# Builds, serves, tests, lints and times SweepLab, installing what is missing.
set -euo pipefail
cd "$(dirname "$0")"
source scripts/toolchain.sh

# Every browser with WebGL2 and wasm has had SIMD since 2023.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128"

# Takes the module's name, its Cargo features, and then any flags for rustc.
build_module() {
  # The three share one output file, so Cargo alone would build each again every time.
  local stamp="build/wasm/$1.built"
  [ -f "$stamp" ] && [ -z "$(find src Cargo.toml Cargo.lock build.sh -newer "$stamp")" ] && return
  mkdir -p build/wasm
  rm -f "$stamp"
  touch "$stamp.begun"
  cargo rustc --locked --lib --crate-type cdylib --profile wasm --target "$WASM_TARGET" \
    --no-default-features --features "$2" -- "${@:3}"
  wasm-bindgen --target web --omit-default-module-path --out-dir build/wasm --out-name "$1" \
    "${CARGO_TARGET_DIR:-target}/$WASM_TARGET/wasm/sweeplab.wasm"
  # Like functions side by side, and left unmerged with their callers, gzip 4% smaller.
  npx wasm-opt --reorder-functions-by-name --strip-debug --strip-producers \
    -Os --skip-pass=reorder-functions --one-caller-inline-max-function-size=0 \
    --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int \
    "build/wasm/$1_bg.wasm" -o "build/wasm/$1_bg.wasm"
  mv "$stamp.begun" "$stamp"
}

build_wasm() {
  ensure_wasm_toolchain
  ensure_wasm_bindgen
  ensure_node_modules
  # The element's budget is bytes, and core.js's is time. docs/performance.md has the figures.
  build_module sweeplab live -C opt-level=z -C llvm-args=-inline-threshold=25
  build_module core wasm -C opt-level=3
  build_module tools wasm,tools
}

build_site() {
  build_wasm
  npm run --silent build
}

# Prints the tables of docs/performance.md, and everything else to standard error.
run_benchmarks() {
  {
    build_site
    ensure_chromium
    [ benches/peers/node_modules/.package-lock.json -nt benches/peers/package-lock.json ] ||
      npm ci --prefix benches/peers --no-audit --no-fund
    cargo bench --locked --bench core
  } >&2
  node benches/peers/compare.mjs
  node benches/scaling.mjs
  node benches/native.mjs
  node benches/page.mjs
  node benches/seek.mjs
  node scripts/size.mjs
}

case "${1:-site}" in
  site) build_site ;;
  wasm) build_wasm ;;
  serve)
    build_site
    exec npm run --silent serve
    ;;
  test)
    build_site
    ensure_chromium
    cargo test --locked
    npm test
    ;;
  bench) run_benchmarks ;;
  soak)
    build_site
    SOAK_TICKS="${2:-1e8}" cargo test --locked --release --test soak random_play -- --nocapture
    # That built the command for release, whose bits the quick tests never see.
    SWEEPLAB_PROFILE=release node --test tests/js/native.test.mjs
    ;;
  lint)
    build_wasm
    cargo fmt --check
    cargo clippy --locked --all-targets -- -D warnings
    for features in live wasm wasm,tools; do
      cargo clippy --locked --lib --target "$WASM_TARGET" --no-default-features --features "$features" -- -D warnings
    done
    cargo fmt --check --manifest-path fuzz/Cargo.toml
    cargo clippy --manifest-path fuzz/Cargo.toml --target-dir "${CARGO_TARGET_DIR:-target}" --no-default-features -- -D warnings
    npm run --silent lint
    npm run --silent typecheck
    ;;
  *)
    echo "Usage: ./build.sh [site | wasm | serve | test | lint | bench | soak [TICKS]]" >&2
    exit 2
    ;;
esac
