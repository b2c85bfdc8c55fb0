import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { load } from "sweeplab/core";

const { Simulation, prepare } = await load();

const walk = (character = {}) => ({
  version: 1,
  duration: 1,
  level: { shapes: [{ type: "box", center: [0, 0, -10], size: [4000, 4000, 20] }] },
  characters: [{ name: "a", position: [0, 0, 90.15], inputs: [{ at: 0, move: [1, 0, 0] }], ...character }],
});

function after(scenario, ticks) {
  const simulation = new Simulation(scenario);
  simulation.step(ticks);
  const frames = simulation.frames();
  simulation.free();
  return frames;
}

test("reaches full speed on frame 18, after 97.04 cm", () => {
  const simulation = new Simulation(walk());
  simulation.step(17);
  simulation.step();
  const position = simulation.position();
  assert.ok(Array.isArray(position));
  assert.ok(Math.abs(position[0] - 97.04) < 0.01, `x is ${position[0]}`);
  const [frame] = simulation.frames();
  assert.deepEqual([frame.tick, frame.view, frame.character, frame.mode], [18, "authority", "a", "walking"]);
  assert.deepEqual(frame.position, position);
  assert.ok(Math.abs(frame.velocity[0] - 600) < 1e-6);
});

test("takes an object or JSON text alike", () => {
  assert.deepEqual(after(JSON.stringify(walk()), 30), after(walk(), 30));
});

test("gives a frame for each view of a networked run", () => {
  const scenario = { ...walk({ owner: "one" }), network: { clients: [{ name: "one", latency_ms: 100 }] } };
  const [server, client] = after(scenario, 40);
  assert.deepEqual([server.view, client.view, client.corrections], ["authority", "one", 0]);
  assert.ok(client.position[0] > server.position[0], "the owner runs ahead of the server");
});

test("names what is wrong with a scenario", async () => {
  const misspelt = walk({ params: { max_step_hieght: 40 } });
  assert.throws(() => new Simulation(misspelt), { name: "Error", message: /max_step_hieght/ });
  assert.throws(() => new Simulation(walk({ yaw: NaN })), /NaN at "yaw"/);
  assert.throws(() => new Simulation(undefined), /object or JSON text/);
  await assert.rejects(prepare(misspelt), /max_step_hieght/);
});

test("prepare returns a scenario that is ready as it is", async () => {
  assert.deepEqual(await prepare(walk()), walk());
});

test("prepare bakes a navigation mesh where one is needed", async () => {
  const scenario = walk({ mode: "nav_walking" });
  assert.throws(() => new Simulation(scenario), /prepare/);
  const [frame] = after(await prepare(scenario), 30);
  assert.equal(frame.mode, "nav_walking");
  assert.ok(frame.position[0] > 100);
});

test("refuses a bad tick count, and use after free", () => {
  const simulation = new Simulation(walk());
  for (const ticks of [-1, 0.5, NaN, 2 ** 32, "3"]) assert.throws(() => simulation.step(ticks), RangeError);
  assert.equal(simulation.frames()[0].tick, 0);
  simulation.free();
  simulation.free();
  assert.throws(() => simulation.position(), /freed/);
});

test("runs in a worker", async () => {
  const code = `const { parentPort, workerData } = require("node:worker_threads");
    import(workerData.url).then(({ load }) => load()).then(({ Simulation }) => {
      const simulation = new Simulation(workerData.scenario);
      simulation.step(30);
      parentPort.postMessage(simulation.frames());
    });`;
  const worker = new Worker(code, { eval: true, workerData: { url: import.meta.resolve("sweeplab/core"), scenario: walk() } });
  const [frames] = await once(worker, "message");
  assert.deepEqual(frames, after(walk(), 30));
});
