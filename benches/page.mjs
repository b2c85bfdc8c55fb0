// The page in Chromium with all four overlays on: script time, draw calls, and memory over ten minutes of play.
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { median, printTable, quantile } from "./report.mjs";
import { refuseDevelopmentBuild } from "../scripts/development.mjs";

refuseDevelopmentBuild();

const OVERLAYS = ["Sweep hits", "Floor perching", "Step-up phases", "Two-client lag"];
const MINUTES = 10,
  TIMED_FRAMES = 900;

/** Milliseconds. Long frames get through the minutes quickly. */
const DISPLAY_FRAME = 1000 / 60,
  LONG_FRAME = 100;

/** Takes over the display's clock, and counts draw calls instead of making them: software rendering would swamp the script. */
function instrument() {
  let waiting = [],
    now = 0,
    calls = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    WebGL2RenderingContext.prototype[name] = () => void calls++;
  }
  WebGL2RenderingContext.prototype.clear = () => {};

  const memories = [],
    { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...parts) => {
    const instance = await instantiate(...parts);
    memories.push(instance.exports.memory);
    return instance;
  };
  window.wasmBytes = () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);

  window.runFrames = async (count, milliseconds) => {
    const frames = [];
    for (let frame = 0; frame < count; frame++) {
      const due = waiting,
        start = performance.now();
      [waiting, calls] = [[], 0];
      now += milliseconds;
      for (const callback of due) callback(now);
      // oxlint-disable-next-line no-await-in-loop -- The panels update in microtasks, which are part of the frame.
      for (let turn = 0; turn < 8; turn++) await undefined;
      frames.push({ script: performance.now() - start, calls });
      // A browser lays the page out between frames.
      document.body.getBoundingClientRect();
    }
    return frames;
  };
}

const server = await preview({ preview: { host: "127.0.0.1", port: 0 }, logLevel: "silent" });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM || undefined,
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-gpu-compositing",
  ],
});
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
const session = await page.context().newCDPSession(page);
const runFrames = (count, milliseconds) =>
  page.evaluate((values) => window.runFrames(...values), [count, milliseconds]);
const tick = () => page.evaluate(() => document.querySelector("sweep-lab").frames()[0].tick);

/* oxlint-disable no-await-in-loop -- One thing happens after another. */

/** Runs round a square and jumps, with a new key each second. */
async function play(seconds, milliseconds) {
  const frames = [],
    first = await tick();
  for (let second = 0; second < seconds; second++) {
    const keys = [`Key${"WDSA"[second % 4]}`, ...(second % 3 === 0 ? ["Space"] : [])];
    for (const key of keys) await page.keyboard.down(key);
    frames.push(...(await runFrames(Math.round(1000 / milliseconds), milliseconds)));
    for (const key of keys) await page.keyboard.up(key);
  }
  if ((await tick()) - first < 55 * seconds) throw new Error("The page did not keep playing.");
  return frames;
}

async function showOverlays(names) {
  for (const name of OVERLAYS) {
    const control = page.getByRole("switch", { name, exact: true }).first();
    while ((await control.isChecked()) !== names.includes(name)) {
      await control.dispatchEvent("click");
      await runFrames(2, 0);
    }
  }
}

/** Milliseconds for which the page's main thread has run. Unlike the clock, it stops while other programs do. */
async function threadTime() {
  const { metrics } = await session.send("Performance.getMetrics");
  return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
}

async function megabytes() {
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize = 0 } = await session.send("Runtime.getHeapUsage");
  return [usedSize, backingStorageSize, await page.evaluate(() => window.wasmBytes())].map((bytes) =>
    (bytes / 1e6).toFixed(1),
  );
}

try {
  await page.addInitScript(instrument);
  await page.goto(server.resolvedUrls.local[0]);
  await page.evaluate(() => document.querySelector("sweep-lab").ready);
  await page.mouse.click(400, 400);

  await session.send("Performance.enable");
  const rows = [];
  for (const [title, names] of [
    ["None", []],
    ["The three for one player", OVERLAYS.slice(0, 3)],
    ["All four", OVERLAYS],
  ]) {
    await showOverlays(names);
    await play(5, DISPLAY_FRAME);
    const before = await threadTime(),
      frames = await play(TIMED_FRAMES / 60, DISPLAY_FRAME),
      busy = (await threadTime()) - before;
    const times = frames.map((frame) => frame.script),
      calls = frames.map((frame) => frame.calls);
    rows.push([
      title,
      ...[median(times), quantile(times, 0.95), busy / frames.length].map((time) => time.toFixed(1)),
      `${Math.min(...calls)} to ${Math.max(...calls)}`,
    ]);
  }
  printTable(
    ["Overlays", "Script ms a frame: median", "95th percentile", "All main-thread CPU ms: mean", "Draw calls"],
    rows,
  );

  const memory = [[0, ...(await megabytes())]];
  for (let minute = 2; minute <= MINUTES; minute += 2) {
    await play(120, LONG_FRAME);
    memory.push([minute, ...(await megabytes())]);
  }
  printTable(["Minutes", "JavaScript heap, MB", "Buffers and strings outside it", "wasm memory"], memory);
} finally {
  await browser.close();
  await server.close();
}
