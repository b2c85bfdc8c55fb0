# Builds the wasm modules. The optimised ones are kept in build/release and the development one in build/development.
# Whichever kind was asked for last is copied to build/wasm, which www/ imports.

# Every browser with WebGL2 and wasm has had SIMD since 2023.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128"

WASM_OUTPUT="${CARGO_TARGET_DIR:-target}/$WASM_TARGET"
MODULES="sweeplab core tools"

# Each job gets a process group, so that a failure or Ctrl+C can end it with all that it started.
in_background() {
  set -m
  "$@" </dev/null &
  set +m
}
trap 'for job in $(jobs -p); do kill -- "-$job" 2>/dev/null || true; done' EXIT

# Only Rust is needed to start compiling, so the other tools are installed meanwhile.
start_tools() {
  has cargo || ensure_wasm_toolchain
  in_background ensure_bindgen
  unfinished=$!
  in_background ensure_node_modules
  unfinished+=" $!"
  ensure_wasm_toolchain
}

finish_jobs() {
  local job
  for job in $unfinished; do wait "$job"; done
  unfinished=
}

# Takes the profile, the Cargo features, and then any flags for rustc.
compile() {
  cargo rustc --locked --lib --crate-type cdylib --profile "$1" --target "$WASM_TARGET" \
    --no-default-features --features "$2" -- "${@:3}"
}

use_modules_from() {
  rm -rf build/wasm
  cp -R "$1" build/wasm
  node scripts/meanings.mjs
}

# The three share one output file, so Cargo alone would build each again every time.
is_up_to_date() {
  local stamp="build/release/$1.built"
  [ -f "$stamp" ] && [ -z "$(find src Cargo.toml Cargo.lock scripts/wasm.sh scripts/bindgen -newer "$stamp")" ]
}

optimise() {
  local file="build/release/$1_bg.wasm"
  # What is skipped makes the file smaller and its gzip larger. The first kilobyte is the far end of the stack.
  local rewrite=(npx wasm-opt "$file" -o "$file" --reorder-functions-by-name --strip-debug --strip-producers
    --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int
    -Os --low-memory-unused --one-caller-inline-max-function-size=0
    --skip-pass={reorder-functions,memory-packing,dae-optimizing,local-cse})
  "${rewrite[@]}"
  node scripts/rank-functions.mjs "$file"
  # This puts the functions in that order, and a second round of passes saves another kilobyte.
  "${rewrite[@]}"
  node scripts/shorten-imports.mjs "$file" "build/release/$1.js"
  mv "build/release/$1.begun" "build/release/$1.built"
}

# Takes the module's name, its Cargo features, and then any flags for rustc.
build_release_module() {
  is_up_to_date "$1" && return
  mkdir -p build/release
  rm -f "build/release/$1.built"
  touch "build/release/$1.begun"
  compile wasm "${@:2}"
  finish_jobs
  local flags=(--bare-traps)
  [ "$1" != tools ] || flags=()
  "$BINDGEN" "$WASM_OUTPUT/wasm/sweeplab.wasm" build/release "$1" ${flags[@]+"${flags[@]}"}
  in_background optimise "$1"
  unfinished=$!
}

build_release_wasm() {
  start_tools
  # The element's budget is bytes, and core.js's is time. docs/performance.md has the figures.
  build_release_module sweeplab live -C opt-level=z -C llvm-args=-inline-threshold=10
  build_release_module tools live,tools
  # What is hot is marked #[inline]. Copying the rest, or unrolling its loops, adds bytes and little speed.
  build_release_module core wasm -C opt-level=2 -C no-vectorize-loops \
    -Cllvm-args=-{inline-threshold=30,inlinehint-threshold=325,inline-cold-callsite-threshold=0,inlinecold-threshold=0} \
    -Cllvm-args=-{unroll-threshold=50,unroll-runtime=false,jump-threading-threshold=2}
  finish_jobs
  use_modules_from build/release
}

# The tools module exports all that the other two do, so one build of it stands in for all three.
build_development_wasm() {
  local compiled="$WASM_OUTPUT/wasm-dev/sweeplab.wasm" out=build/development name
  start_tools
  compile wasm-dev live,tools
  finish_jobs
  if [ ! "$out/DEVELOPMENT.txt" -nt "$compiled" ]; then
    rm -rf "$out"
    "$BINDGEN" "$compiled" "$out" all
    for name in $MODULES; do
      cp "$out/all.js" "$out/$name.js"
      cp "$out/all.d.ts" "$out/$name.d.ts"
      # The bundler would merge equal files, so each gets an empty custom section with its name, padded to 8 bytes.
      { cat "$out/all_bg.wasm" && printf '\000\011\010%-8s' "$name"; } >"$out/${name}_bg.wasm"
    done
    rm "$out"/all*
    echo "This is a development build: large and slow. Run ./build.sh for one to deploy or measure." >"$out/DEVELOPMENT.txt"
  fi
  use_modules_from "$out"
}

# Either kind has the TypeScript types, so this takes the one that is ready sooner.
build_wasm_for_types() {
  if is_up_to_date sweeplab && is_up_to_date core && is_up_to_date tools; then
    build_release_wasm
  else
    build_development_wasm
  fi
}
