// The large wasm module, which has all that the element's has and the tools too. It is fetched on demand.
import type * as Module from "../../build/wasm/tools.js";
import { starter } from "./start.js";

export type * from "../../build/wasm/tools.js";
export type Tools = typeof Module;

const bindings = (): Promise<Tools> => import("../../build/wasm/tools.js");

/** Enough for a worker, which takes the compiled module. */
export const startTools = /* @__PURE__ */ starter(
  /* @__PURE__ */ new URL("../../build/wasm/tools_bg.wasm", import.meta.url),
  async (options) => (await bindings()).default(options),
);

let loaded: Tools | undefined;

export async function loadTools(): Promise<Tools> {
  await startTools();
  return (loaded = await bindings());
}

/** Once `loadTools` has settled, runs are played in this module. */
export const loadedTools = (): Tools | undefined => loaded;
