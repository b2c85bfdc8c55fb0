// How dist/core.js scales with triangles, characters and the network. Runs that are compared take short turns.
import { load } from "../dist/core.js";
import { median, printTable } from "./report.mjs";
import { badNetwork, crowd, withTypedArrays, workloads } from "./workloads.mjs";

const WARM_UPS = 2, RUNS = 5;

// core.js keeps its memory to itself.
let memory;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...parts) => {
  const instance = await instantiate(...parts);
  memory = instance.exports.memory;
  return instance;
};
const { Simulation } = await load();

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Microseconds a tick for each scenario: the sum of each turn's median over the runs. */
function tickCosts(scenarios, ticks, ticksATurn) {
  const times = scenarios.map(() => Array.from({ length: ticks / ticksATurn }, () => []));
  for (let run = 0; run < WARM_UPS + RUNS; run++) {
    const simulations = scenarios.map((scenario) => new Simulation(scenario));
    for (let turn = 0; turn < ticks / ticksATurn; turn++) {
      simulations.forEach((simulation, index) => times[index][turn].push(milliseconds(() => {
        for (let tick = 0; tick < ticksATurn; tick++) {
          simulation.step();
          simulation.position();
        }
      })));
    }
    simulations.forEach((simulation) => simulation.free());
  }
  return times.map((turns) => (1000 * turns.reduce((sum, runs) => sum + median(runs.slice(WARM_UPS)), 0)) / ticks);
}

const large = workloads["terrain-500k"](), typed = withTypedArrays(large), text = JSON.stringify(large);

// First, since a wasm memory never shrinks. So this counts the peak, with all that building needs for a moment.
const before = memory.buffer.byteLength;
new Simulation(typed).free();
const bytes = (memory.buffer.byteLength - before) / large.level.shapes[0].triangles.length;

const building = (scenario) => median(Array.from({ length: RUNS }, () => milliseconds(() => new Simulation(scenario).free()))).toFixed(0);
const [small, big] = tickCosts([withTypedArrays(workloads["terrain-20k"]()), typed], 3600, 300);
const [hundred, thousand] = tickCosts([crowd(100), crowd(1000)], 300, 5);
const [networked] = tickCosts([badNetwork()], 3600, 300);

printTable(["In wasm", "Measured", "Target"], [
  ["A tick on 500,000 triangles, beside 20,000", `${(big / small).toFixed(2)}x`, "1.3x at most"],
  ["Peak memory for each of those triangles", `${bytes.toFixed(0)} bytes`, "Under 150"],
  [`Building them from ${(text.length / 1e6).toFixed(0)} MB of JSON text`, `${building(text)} ms`, ""],
  ["Building them from nested arrays", `${building(large)} ms`, ""],
  ["1,000 characters that block each other, beside 100", `${(thousand / hundred).toFixed(1)}x (${thousand.toFixed(0)} µs a tick)`, "12x at most"],
  ["A server and two clients on `bad`, beside real time", `${(1e6 / 60 / networked).toFixed(0)}x faster`, "300x at least"],
]);
