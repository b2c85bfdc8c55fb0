// The one door to the Rust core. It has no DOM, so workers and Node can use it too.
import init from "../build/wasm/sweeplab.js";

export * from "../build/wasm/sweeplab.js";

const WASM_URL = new URL("../build/wasm/sweeplab_bg.wasm", import.meta.url);

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  // Node cannot fetch a file. A plain import of node:fs would trip the bundlers of our users.
  const fs = WASM_URL.protocol === "file:" ? globalThis.process?.getBuiltinModule("node:fs") : undefined;
  if (fs) return WebAssembly.compile(fs.readFileSync(WASM_URL));
  const response = await fetch(WASM_URL);
  if (!response.ok) throw new Error(`Could not fetch ${WASM_URL.href}: status ${response.status}.`);
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** Starts the core, once. A failed attempt may be repeated. */
export function loadEngine(): Promise<WebAssembly.Module> {
  compiled ??= compile()
    .then(async (module) => {
      await init({ module_or_path: module });
      return module;
    })
    .catch((error: unknown) => {
      compiled = undefined;
      throw error;
    });
  return compiled;
}
