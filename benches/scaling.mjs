// How dist/core.js scales with triangles, characters and the network. Runs that are compared take short turns.
import { load } from "../dist/core.js";
import { printTable } from "./report.mjs";
import { milliseconds, tickCosts } from "./timing.mjs";
import { badNetwork, boxes, crowd, crowdBeside, heaped, withTypedArrays, workloads } from "./workloads.mjs";
import { refuseDevelopmentBuild } from "../scripts/development.mjs";

refuseDevelopmentBuild();

const BUILDS = 3;

// core.js keeps its memory to itself.
let memory;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...parts) => {
  const instance = await instantiate(...parts);
  memory = instance.exports.memory;
  return instance;
};
const { Simulation } = await load();

const costs = (scenarios, ...counts) =>
  tickCosts(
    scenarios.map((scenario) => () => new Simulation(scenario)),
    ...counts,
  );

const large = workloads["terrain-500k"](),
  typed = withTypedArrays(large),
  text = JSON.stringify(large);

// First, since a wasm memory never shrinks. So this counts the peak, with all that building needs for a moment.
const before = memory.buffer.byteLength;
new Simulation(typed).free();
const bytes = (memory.buffer.byteLength - before) / large.level.shapes[0].triangles.length;

const building = (scenario) =>
  Math.min(...Array.from({ length: BUILDS }, () => milliseconds(() => new Simulation(scenario).free()))).toFixed(0);
const [small, big] = costs([withTypedArrays(workloads["terrain-20k"]()), typed], 3600, 30);
const [hundred, thousand] = costs([crowd(100), crowd(1000)], 300, 1);
const [still, moving] = costs(
  [crowdBeside(10_000), crowdBeside(10_000, { velocity: [0, 0, 80], reverse_every: 2 })],
  120,
  1,
);
const [someBoxes, manyBoxes] = [30_000, 90_000].map((count) => Number(building(boxes(count))));
const [someHeaped, manyHeaped] = costs([heaped(100), heaped(300)], 30, 1);
const [networked] = costs([badNetwork()], 3600, 30);

printTable(
  ["In wasm", "Measured", "Target"],
  [
    ["A tick on 500,000 triangles, beside 20,000", `${(big / small).toFixed(2)}x`, "1.3x at most"],
    ["Peak memory for each of those triangles", `${bytes.toFixed(0)} bytes`, "Under 150"],
    [`Building them from ${(text.length / 1e6).toFixed(0)} MB of JSON text`, `${building(text)} ms`, ""],
    ["Building them from nested arrays", `${building(large)} ms`, ""],
    [
      "1,000 characters that block each other, beside 100",
      `${(thousand / hundred).toFixed(1)}x (${thousand.toFixed(0)} µs a tick)`,
      "12x at most",
    ],
    ["The same 1,000 beside 10,000 moving shapes, against still ones", `${(moving / still).toFixed(1)}x`, "Under 3x"],
    ["Building 90,000 boxes, beside 30,000", `${(manyBoxes / someBoxes).toFixed(1)}x (${manyBoxes} ms)`, "About 3x"],
    [
      "300 characters on one point, beside 100",
      `${(manyHeaped / someHeaped).toFixed(1)}x (${(manyHeaped / 1000).toFixed(0)} ms a tick)`,
      "",
    ],
    [
      "A server and two clients on `bad`, beside real time",
      `${(1e6 / 60 / networked).toFixed(0)}x faster`,
      "300x at least",
    ],
  ],
);
