# Finds or installs the tools that build.sh needs. Downloads are cached outside the checkout.

WASM_TARGET=wasm32-unknown-unknown
TOOL_CACHE="${SWEEPLAB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/sweeplab}"
# The oldest Rust that builds the crate and has a wasm library on conda-forge.
CONDA_RUST=1.96.0

fail() {
  echo "build.sh: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

has_wasm_target() {
  has rustc && [ -d "$(rustc --print sysroot)/lib/rustlib/$WASM_TARGET" ]
}

ensure_wasm_toolchain() {
  has_wasm_target && return
  local prefix="$TOOL_CACHE/rust-$CONDA_RUST"
  if [ ! -d "$prefix/lib/rustlib/$WASM_TARGET" ] && has micromamba; then
    echo "Installing Rust $CONDA_RUST with its wasm target into $prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge \
      "rust=$CONDA_RUST" "rust-std-$WASM_TARGET=$CONDA_RUST"
  fi
  if [ -d "$prefix/lib/rustlib/$WASM_TARGET" ]; then
    export PATH="$prefix/bin:$PATH"
  elif has rustup; then
    rustup target add "$WASM_TARGET"
  else
    fail "Rust's $WASM_TARGET target is missing. Install Rust from https://rustup.rs, then run this again."
  fi
}

# The command must be the very version that the crate is locked to.
ensure_wasm_bindgen() {
  local version root
  version=$(grep -A1 '^name = "wasm-bindgen"' Cargo.lock | sed -n 's/^version = "\(.*\)".*/\1/p')
  root="$TOOL_CACHE/wasm-bindgen-$version"
  export PATH="$root/bin:$PATH"
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && return
  echo "Installing wasm-bindgen $version into $root (about two minutes, once)"
  cargo install wasm-bindgen-cli --quiet --version "$version" --debug --bin wasm-bindgen --root "$root"
}

ensure_node_modules() {
  has npm || fail "Node.js 20.19 or later is needed: https://nodejs.org"
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --no-audit --no-fund
}

find_chromium() {
  local name
  for name in chromium chromium-browser google-chrome google-chrome-stable \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$name" && return
  done
  return 1
}

# Exports CHROMIUM, or leaves it empty when the tests should use Playwright's own download.
ensure_chromium() {
  [ -n "${CHROMIUM:-}" ] && return
  if ! find_chromium >/dev/null && has apt-get && [ "$(id -u)" = 0 ]; then
    echo "Installing Chromium"
    { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium; } >/dev/null ||
      echo "The system's package did not install; trying Playwright's."
  fi
  CHROMIUM=$(find_chromium) || npx playwright install chromium
  export CHROMIUM
}
