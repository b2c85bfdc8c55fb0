// The wasm module of core.js: the simulation alone.
import init from "../../build/wasm/core.js";
import { starter } from "./start.js";

export type { CharacterStatus, Frame, Hit, Mode } from "../../build/wasm/core.js";
export { Draft, DrivenWorld, Simulation } from "../../build/wasm/core.js";

export const loadCore = starter(new URL("../../build/wasm/core_bg.wasm", import.meta.url), init);
