// The element's wasm module, and the types that every module shares.
import init from "../../build/wasm/sweeplab.js";
import { starter } from "./start.js";

export type * from "../../build/wasm/sweeplab.js";
export { checkFileSize, decodeFile, isLink, paramInfo, Session, trackKey } from "../../build/wasm/sweeplab.js";

export const loadEngine = starter(new URL("../../build/wasm/sweeplab_bg.wasm", import.meta.url), init);
