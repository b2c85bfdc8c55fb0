// A program written against core.js at commit 750d15b. NEVER EDIT THIS FILE: if it fails, users' programs have broken too.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "sweeplab/core";

const { Simulation, prepare } = await load();

const floor = { type: "box", center: [0, 0, -10], size: [4000, 4000, 20] };
const hero = { name: "hero", position: [0, 0, 90.15], inputs: [{ at: 0, move: [1, 0, 0] }] };
const step = {
  version: 1,
  duration: 1,
  level: {
    shapes: [floor, { type: "box", center: [700, 0, 20], size: [1000, 600, 40] }],
    volumes: [{ type: "trigger", center: [100, 0, 100], size: [20, 200, 200] }],
  },
  characters: [hero],
};

function after(ticks, scenario) {
  const simulation = new Simulation(scenario);
  simulation.step(ticks);
  return simulation;
}

test("a scenario runs from an object or from text", () => {
  const simulation = after(59, step);
  simulation.step();
  const [{ tick, time, view, character, position, velocity, mode, yaw }, ...others] = simulation.frames();
  assert.deepEqual([tick, time, view, character, mode, yaw, others], [60, 1, "authority", "hero", "walking", 0, []]);
  assert.deepEqual(simulation.position(), position);
  assert.ok(Math.abs(position[2] - 130.15) < 0.25 && Math.abs(velocity[0] - 600) < 0.01);
  assert.deepEqual(after(60, JSON.stringify(step)).frames(), simulation.frames());
  simulation.step(30);
  assert.equal(simulation.frames()[0].tick, 90);
});

test("frames name the triggers that were crossed", () => {
  const simulation = after(0, step);
  const crossed = Array.from({ length: 60 }, () => (simulation.step(), simulation.frames()[0].triggers ?? [])).flat();
  assert.deepEqual(
    crossed.map(({ volume, begin }) => [volume, begin]),
    [
      [0, true],
      [0, false],
    ],
  );
});

test("a network gives a frame for each view", () => {
  const network = { clients: [{ name: "ann", latency_ms: 50 }] };
  const [server, client] = after(60, { ...step, characters: [{ ...hero, owner: "ann" }], network }).frames();
  assert.deepEqual([server.view, client.view, client.corrections], ["authority", "ann", 0]);
  assert.deepEqual(client.mesh_position, client.position);
  assert.ok(client.position[0] > server.position[0]);
});

test("a mesh may be nested lists or flat typed arrays", () => {
  const [vertices, triangles] = [
    [
      [-900, -900, 0],
      [2000, 0, 0],
      [-900, 900, 0],
    ],
    [[0, 1, 2]],
  ];
  const on = (mesh) => after(60, { ...step, level: { shapes: [{ type: "mesh", ...mesh }] } }).frames();
  const nested = on({ vertices, triangles });
  assert.equal(nested[0].mode, "walking");
  assert.deepEqual(
    on({ vertices: Float64Array.from(vertices.flat()), triangles: Uint32Array.from(triangles.flat()) }),
    nested,
  );
  assert.deepEqual(
    on({ vertices: Float32Array.from(vertices.flat()), triangles: Uint16Array.from(triangles.flat()) }),
    nested,
  );
});

test("prepare bakes a navigation mesh, and gives back the kind that it was given", async () => {
  assert.equal(await prepare(step), step);
  const walker = { ...step, characters: [{ ...hero, mode: "nav_walking" }] };
  assert.throws(() => new Simulation(walker), /prepare/);
  const [baked, text] = [await prepare(walker), await prepare(JSON.stringify(walker))];
  assert.deepEqual(JSON.parse(text), baked);
  assert.equal(after(5, baked).frames()[0].mode, "nav_walking");
});

test("mistakes throw, and name their cause", async () => {
  assert.throws(() => new Simulation({ ...step, tick_rate: "fast" }), { name: "Error", message: /tick_rate/ });
  assert.throws(() => new Simulation(7), TypeError);
  await assert.rejects(prepare("{"), Error);
  const simulation = after(1, step);
  for (const ticks of [-1, 0.5, 2 ** 32]) assert.throws(() => simulation.step(ticks), RangeError);
  simulation.free();
  simulation.free();
  assert.throws(() => simulation.position(), /freed/);
  const again = await load();
  assert.equal(new again.Simulation(step).frames()[0].tick, 0);
});
