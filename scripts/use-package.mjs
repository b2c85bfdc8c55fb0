// Uses the sweeplab package that is installed in a project: its core in Node, and its element in a plain page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { preview } from "vite";

const [project] = process.argv.slice(2);
const scenario = readFileSync("scenarios/ledges.json", "utf8");

const program = `import { load } from "sweeplab/core"; const run = new (await load()).Simulation(${JSON.stringify(scenario)});
  run.step(60); console.log(JSON.stringify(run.frames()));`;
const inNode = JSON.parse(
  execFileSync("node", ["--input-type=module", "-e", program], { cwd: project, encoding: "utf8" }),
);

writeFileSync(
  `${project}/index.html`,
  `<!doctype html><script type="module" src="node_modules/sweeplab/dist/sweep-lab.js"></script>
  <sweep-lab><script type="application/json">${scenario}</script></sweep-lab>`,
);
const server = await preview({
  configFile: false,
  build: { outDir: project },
  preview: { host: "127.0.0.1", port: 0 },
  logLevel: "silent",
});
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
const page = await browser.newPage();
await page.goto(server.resolvedUrls.local[0]);
const inPage = await page.locator("sweep-lab").evaluate((lab) => lab.ready.then(() => (lab.seek(60), lab.frames())));
await browser.close();
await server.close();

assert.equal(inNode[0].tick, 60);
assert.deepEqual(inPage, inNode);
console.log("The element and the core agree at tick 60.");
