// Times runs with no script in dist/core.js, beside the same runs in the core.js of another build.
// Usage: node benches/beside.mjs OTHER/dist
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { load } from "../dist/core.js";
import { printTable } from "./report.mjs";
import { tickCosts } from "./timing.mjs";
import { badNetwork, crowd, workloads } from "./workloads.mjs";
import { refuseDevelopmentBuild } from "../scripts/development.mjs";

refuseDevelopmentBuild();

const other = await import(pathToFileURL(resolve(process.argv[2], "core.js")));
const cores = [await other.load(), await load()];

/** A link that is spelt out, since a preset may mean something else to another build. */
function twoClients() {
  const scenario = badNetwork();
  return { ...scenario, network: { clients: scenario.network.clients.map(({ name }) => ({ name, latency_ms: 70 })) } };
}

function row(name, scenario, ticks, ticksAStretch) {
  const starters = cores.map((core) => () => new core.Simulation(scenario));
  const [theirs, ours] = tickCosts(starters, ticks, ticksAStretch);
  return [name, theirs.toFixed(2), ours.toFixed(2), `${(ours / theirs).toFixed(2)}x`];
}

printTable(
  ["µs a tick", "The other build", "This one", "Ratio"],
  [
    row("The course", workloads.course(), 3600, 30),
    row("20,000 triangles", workloads["terrain-20k"](), 3600, 30),
    row("100 characters", crowd(100), 300, 1),
    row("A server and two clients", twoClients(), 3600, 30),
  ],
);
