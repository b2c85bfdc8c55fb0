// The one door to the Rust core. It has no DOM, so workers and Node can use it too.
import init, { needsBaking } from "../build/wasm/sweeplab.js";

export * from "../build/wasm/sweeplab.js";

const WASM_URL = new URL("../build/wasm/sweeplab_bg.wasm", import.meta.url);
const TOOLS_URL = new URL("../build/wasm/tools_bg.wasm", import.meta.url);

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(url: URL): Promise<WebAssembly.Module> {
  // Node cannot fetch a file. A plain import of node:fs would trip the bundlers of our users.
  const fs = url.protocol === "file:" ? globalThis.process?.getBuiltinModule("node:fs") : undefined;
  if (fs) return WebAssembly.compile(fs.readFileSync(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not fetch ${url.href}: status ${response.status}.`);
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** Starts the core, once. A failed attempt may be repeated. */
export function loadEngine(): Promise<WebAssembly.Module> {
  compiled ??= compile(WASM_URL)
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

/** Checks a scenario, and bakes whatever it needs first. The tools that do so are fetched only then. */
export async function bake(scenario: string): Promise<string> {
  await loadEngine();
  if (!needsBaking(scenario)) return scenario;
  const [tools, module] = await Promise.all([import("../build/wasm/tools.js"), compile(TOOLS_URL)]);
  await tools.default({ module_or_path: module });
  return tools.prepare(scenario);
}
