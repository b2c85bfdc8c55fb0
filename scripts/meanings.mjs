// Copies the line on each setting out of the large module, so that panels can fetch those without it.
import { readFileSync, writeFileSync } from "node:fs";
import { initSync, settingMeanings } from "../build/wasm/tools.js";

initSync({ module: readFileSync("build/wasm/tools_bg.wasm") });
writeFileSync("build/wasm/meanings.json", JSON.stringify(settingMeanings()));
