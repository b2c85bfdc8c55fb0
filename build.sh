#!/usr/bin/env bash
# Builds, serves, tests, lints and times SweepLab, installing what is missing.
set -euo pipefail
cd "$(dirname "$0")"
source scripts/toolchain.sh
source scripts/wasm.sh

build_site() {
  build_release_wasm
  npm run --silent build
}

build_development_site() {
  build_development_wasm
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
  node benches/recipes.mjs
  node benches/native.mjs
  node benches/page.mjs
  node benches/seek.mjs
  node benches/account.mjs
  node scripts/size.mjs
}

case "${1:-site}" in
  site) build_site ;;
  wasm) build_release_wasm ;;
  dev) build_development_site ;;
  serve)
    began=$(date +%s)
    build_development_site
    exec node scripts/serve.mjs "$began"
    ;;
  test)
    # An optimised module compiles on one core, so the native tests compile beside it.
    ensure_wasm_toolchain
    in_background cargo test --locked --no-run --quiet
    native=$!
    build_site
    ensure_chromium
    ensure_cxx
    wait "$native"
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
    build_wasm_for_types
    cargo fmt --check
    cargo clippy --locked --all-targets -- -D warnings
    for features in live wasm live,tools; do
      cargo clippy --locked --lib --target "$WASM_TARGET" --no-default-features --features "$features" -- -D warnings
    done
    cargo fmt --check --manifest-path fuzz/Cargo.toml
    cargo clippy --manifest-path fuzz/Cargo.toml --target-dir "${CARGO_TARGET_DIR:-target}" --no-default-features -- -D warnings
    rustfmt --check --edition 2024 scripts/bindgen/main.rs
    npm run --silent format:check
    npm run --silent layers
    npm run --silent lint
    npm run --silent typecheck
    ;;
  *)
    echo "Usage: ./build.sh [site | wasm | dev | serve | test | lint | bench | soak [TICKS]]" >&2
    exit 2
    ;;
esac
