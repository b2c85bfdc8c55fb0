// Prints the gzipped size of what each kind of visitor fetches, by following the static imports in dist/.
// Fails if one is over its budget.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { refuseDevelopmentBuild } from "./development.mjs";

refuseDevelopmentBuild();

const manifest = JSON.parse(readFileSync("build/manifest.json", "utf8"));
const wasm = (module) => `assets/${readdirSync("dist/assets").find((name) => name.startsWith(`${module}_bg`))}`;

const filesOf = (key) => [manifest[key].file, ...(manifest[key].imports ?? []).flatMap(filesOf)];

function report(name, files, budget) {
  const kB =
    [...new Set(files)].reduce(
      (sum, file) => sum + gzipSync(readFileSync(join("dist", file)), { level: 9 }).length,
      0,
    ) / 1000;
  console.log(`| ${name} | ${kB.toFixed(1)} | ${budget ?? ""} |`);
  if (kB > (budget ?? Infinity)) {
    console.error(`${name}: ${(kB - budget).toFixed(1)} kB over its budget of ${budget} kB.`);
    process.exitCode = 1;
  }
}

console.log("| Download | kB gzipped | Budget |\n| --- | --- | --- |");
const embed = [...filesOf("sweep-lab.ts"), wasm("sweeplab")];
const marks = ["overlays/trace-layers.ts", "overlays/occasional-layers.ts"].flatMap(filesOf);
report("Page, first load", ["index.html", ...embed, ...marks, ...filesOf("playground/side-panel.ts")]);
report("Embed, first frame", embed, 450);
report("Embed, with every mark", [...embed, ...marks]);
report("core.js with its wasm", [...filesOf("core.ts"), wasm("core")], 300);
report("Tools, on demand", [wasm("tools")]);
