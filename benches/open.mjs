// Opens and resets a 500,000-triangle level in the playground, and reports the longest time for which the page was held.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { refuseDevelopmentBuild } from "../scripts/development.mjs";
import { median, printTable } from "./report.mjs";
import { workloads } from "./workloads.mjs";

refuseDevelopmentBuild();

const RUNS = 5;
/** Milliseconds. It covers the first save of the draft. */
const SETTLE = 2500;

/** A timer that asks for every millisecond is late by as long as the page was held. Nothing is drawn: software rendering would swamp it. */
function instrument() {
  for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    WebGL2RenderingContext.prototype[name] = () => {};
  }
  let last = performance.now();
  window.held = 0;
  setInterval(() => {
    window.held = Math.max(window.held, performance.now() - last);
    last = performance.now();
  }, 1);
}

const folder = mkdtempSync(join(tmpdir(), "sweeplab-"));
const file = join(folder, "terrain.json");
writeFileSync(file, JSON.stringify(workloads["terrain-500k"]()));
const server = await preview({ preview: { host: "127.0.0.1", port: 0 }, logLevel: "silent" });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});

const results = { "Opening it": [], "Playing, while its draft is saved": [], Resetting: [] };
for (let run = 0; run < RUNS; run++) {
  const page = await browser.newPage();
  await page.addInitScript(instrument);
  await page.goto(`http://127.0.0.1:${server.httpServer.address().port}/`);
  for (const name of ["Level", "Open"]) await page.getByRole("tab", { name, exact: true }).click();
  await page.waitForTimeout(SETTLE);
  const actions = [
    async () => {
      await page.locator("input[type=file]").setInputFiles(file);
      await page.getByText("terrain-500k", { exact: true }).first().waitFor();
    },
    () => page.keyboard.press("w", { delay: 500 }),
    () => page.getByRole("button", { name: "Reset", exact: true }).click(),
  ];
  for (const [at, times] of Object.values(results).entries()) {
    await page.evaluate(() => (window.held = 0));
    await actions[at]();
    await page.waitForTimeout(SETTLE);
    times.push(await page.evaluate(() => window.held));
  }
  await page.close();
}
await browser.close();
await server.close();
rmSync(folder, { recursive: true });

printTable(
  ["500,000 triangles", "Longest hold, ms: median", "Worst"],
  Object.entries(results).map(([name, times]) => [name, median(times).toFixed(0), Math.max(...times).toFixed(0)]),
);
