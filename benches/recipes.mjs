// How much faster than real time each recipe runs in wasm, on a server and two clients who both use it.
import { readdirSync, readFileSync } from "node:fs";
import { load } from "../dist/core.js";
import { printTable } from "./report.mjs";
import { tickCosts } from "./timing.mjs";
import { refuseDevelopmentBuild } from "../scripts/development.mjs";

refuseDevelopmentBuild();

const TICK_RATE = 60;
/** The first four seconds, which every demonstration fills. */
const TICKS = 240;
const TICKS_A_STRETCH = 12;

/** Each client plays the preset's demonstration, the second a metre behind the first. */
function withTwoClients(preset) {
  const [first] = preset.characters,
    clients = ["one", "two"].map((name) => ({ name, latency_ms: 70 })),
    [x, y, z] = first.position;
  const characters = clients.map(({ name }, index) =>
    Object.assign({}, first, { name, owner: name, position: [x - 100 * index, y, z] }),
  );
  return { ...preset, tick_rate: TICK_RATE, characters, network: { clients }, expect: [] };
}

const { Simulation, prepare } = await load();
const names = readdirSync("recipes").map((file) => file.replace(".rhai", ""));
const scenarios = await Promise.all(
  names.map((name) => prepare(withTwoClients(JSON.parse(readFileSync(`scenarios/recipe-${name}.json`, "utf8"))))),
);
const starters = scenarios.map((scenario) => () => new Simulation(scenario));
const costs = tickCosts(starters, TICKS, TICKS_A_STRETCH);

printTable(
  ["Recipe", "µs a frame", "Beside real time"],
  names.map((name, index) => [name, costs[index].toFixed(0), `${(1e6 / TICK_RATE / costs[index]).toFixed(0)}x faster`]),
);
