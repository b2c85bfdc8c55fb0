// Prints the gzipped size of what each kind of visitor fetches, by following the static imports in dist/.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const manifest = JSON.parse(readFileSync("build/manifest.json", "utf8"));
const wasm = (module) => `assets/${readdirSync("dist/assets").find((name) => name.startsWith(`${module}_bg`))}`;

const filesOf = (key) => [manifest[key].file, ...(manifest[key].imports ?? []).flatMap(filesOf)];

function report(name, files) {
  const bytes = [...new Set(files)].reduce((sum, file) => sum + gzipSync(readFileSync(join("dist", file)), { level: 9 }).length, 0);
  console.log(`${name.padEnd(28)}${(bytes / 1000).toFixed(1).padStart(7)} kB gzipped`);
}

const embed = [...filesOf("sweep-lab.ts"), wasm("sweeplab")];
report("Page, first load", ["index.html", ...embed, ...filesOf("panels/index.ts")]);
report("Embed, first frame", embed);
report("core.js with its wasm", [...filesOf("core.ts"), wasm("core")]);
report("Baking, on demand", [wasm("tools")]);
