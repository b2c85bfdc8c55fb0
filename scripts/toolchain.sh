# Finds or installs the tools that build.sh needs. Downloads are cached outside the checkout.

WASM_TARGET=wasm32-unknown-unknown
TOOL_CACHE="${SWEEPLAB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/sweeplab}"
# The oldest Rust that builds the crate and has a wasm library on conda-forge.
CONDA_RUST=1.96.0
# Named after its sources, so that checkouts of different commits can share the cache.
BINDGEN_ROOT="$TOOL_CACHE/bindgen-$(cat scripts/bindgen/{Cargo.toml,Cargo.lock,main.rs} | cksum | cut -d' ' -f1)"
BINDGEN="$BINDGEN_ROOT/bin/bindgen"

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

# Takes a lock file and a package.
locked_version() { grep -A1 "^name = \"$2\"" "$1" | sed -n 's/^version = "\(.*\)".*/\1/p'; }

ensure_bindgen() {
  local version
  version=$(locked_version Cargo.lock wasm-bindgen)
  [ "$(locked_version scripts/bindgen/Cargo.lock wasm-bindgen-cli-support)" = "$version" ] ||
    fail "the crate uses wasm-bindgen $version. Put that version in scripts/bindgen/Cargo.toml, and run \`cargo update\` there."
  [ -x "$BINDGEN" ] && return
  echo "Compiling wasm-bindgen $version into $BINDGEN_ROOT, once"
  PATH="$BINDGEN_ROOT/bin:$PATH" cargo install --quiet --locked --debug --path scripts/bindgen \
    --root "$BINDGEN_ROOT" --target-dir "${CARGO_TARGET_DIR:-target}/bindgen"
}

ensure_node_modules() {
  has npm || fail "Node.js 20.19 or later is needed: https://nodejs.org"
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --no-audit --no-fund
}

# The recorder for Unreal is compiled by a test.
ensure_cxx() {
  has c++ && return
  has apt-get && [ "$(id -u)" = 0 ] || fail "a C++ compiler is needed for the tests, as \`c++\`."
  echo "Installing a C++ compiler"
  { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq g++; } >/dev/null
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
