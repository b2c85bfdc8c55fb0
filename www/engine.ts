// The page's one door to the Rust core.
import init, { needsBaking } from "../build/wasm/sweeplab.js";
import { bakeWithTools, starter } from "./wasm.js";

export * from "../build/wasm/sweeplab.js";

export const loadEngine = starter(new URL("../build/wasm/sweeplab_bg.wasm", import.meta.url), init);

/** Checks a scenario, and bakes whatever it needs first. */
export async function bake(scenario: string): Promise<string> {
  await loadEngine();
  // An exported page's scenario is baked already, so that build leaves the tools out.
  return needsBaking(scenario) && !BUILD_STANDALONE ? bakeWithTools(scenario) : scenario;
}
