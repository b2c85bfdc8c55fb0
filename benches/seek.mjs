// Seeks at random in ten minutes of two-client play, in the playground itself, and weighs what the recording takes.
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { refuseDevelopmentBuild } from "../scripts/development.mjs";

refuseDevelopmentBuild();

const [RATE, SECONDS, SEEKS] = [60, 600, 200];

let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

/** Restless play on the course: the view turns 30 times a second, and every 20 s the player is put back at the start. */
function player(name, y) {
  let yaw = 0;
  const inputs = Array.from({ length: SECONDS * 30 }, (_, at) => ({
    at: at / 30,
    look: { yaw: (yaw = at % 600 ? yaw + (random() - 0.5) * 8 : 0) },
    move: [1, 0, 0],
    jump: random() < 0.02,
  }));
  return { name, owner: name, position: [60, y, 90.15], move_space: "view", inputs };
}

const scenario = {
  version: 1,
  duration: SECONDS,
  level: { builtin: "course@1" },
  characters: [player("A", 0), player("B", 150)],
  network: {
    clients: [
      { name: "A", preset: "average" },
      { name: "B", preset: "bad" },
    ],
  },
  events: Array.from({ length: 2 * (SECONDS / 20) }, (_, at) => ({
    at: 20 * (at >> 1),
    character: "AB"[at % 2],
    teleport: [60, 150 * (at % 2), 92],
  })),
};

const server = await preview({ preview: { host: "127.0.0.1", port: 0 }, logLevel: "silent" });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM || undefined,
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--enable-precise-memory-info",
    "--js-flags=--expose-gc",
  ],
});
const page = await browser.newPage();
await page.addInitScript(() => {
  // Only the seek is timed, so nothing is drawn meanwhile.
  window.requestAnimationFrame = () => 0;
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => (window.instance = await instantiate(...given));
});
await page.route("**/long.json", (route) => route.fulfill({ json: scenario }));
await page.goto(`http://127.0.0.1:${server.httpServer.address().port}/`);
const targets = Array.from({ length: SEEKS }, () => Math.floor(random() * SECONDS * RATE));
const { whole, times, bytes } = await page.evaluate(
  async ([ticks, last]) => {
    const lab = document.querySelector("sweep-lab");
    const memory = () => (
      window.gc(),
      performance.memory.usedJSHeapSize + window.instance.exports.memory.buffer.byteLength
    );
    const timed = (tick) => {
      const began = performance.now();
      lab.seek(tick);
      return performance.now() - began;
    };
    await lab.ready;
    const before = memory();
    lab.setAttribute("src", "long.json");
    await lab.ready;
    // The better of two tries at each, since another process can stall any one.
    return { whole: timed(last), times: [ticks.map(timed), ticks.map(timed)], bytes: memory() - before };
  },
  [targets, SECONDS * RATE],
);
await browser.close();
await server.close();

const sorted = times[0].map((time, at) => Math.min(time, times[1][at])).toSorted((a, b) => a - b);
const [median, worst] = [sorted[SEEKS / 2], sorted.at(-1)];
console.log(`Simulating ten minutes of two clients: ${whole.toFixed(0)} ms`);
console.log(
  `Seeking in them: median ${median.toFixed(1)} ms, worst ${worst.toFixed(1)} ms (1/${(whole / worst).toFixed(0)} of the whole)`,
);
console.log(`The recording, its snapshots and its timeline: ${(bytes / 1e6).toFixed(1)} MB`);
