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

const RAMP = {
  vertices: [-500, -500, 0, -500, 500, -0, 2000, 500, 250, 2000, -500, 250],
  triangles: [0, 1, 2, 0, 2, 3],
};
const triples = (flat) =>
  Array.from({ length: Math.ceil(flat.length / 3) }, (_, index) => Array.from(flat.slice(3 * index, 3 * index + 3)));
const onMesh = (vertices, triangles, character) => ({
  ...walk({ position: [0, 0, 150], ...character }),
  level: {
    shapes: [
      { type: "sphere", center: [0, 900, 0], radius: 5 },
      { type: "mesh", vertices, triangles },
    ],
  },
});

test("takes a mesh as typed arrays, nested arrays or text alike", async () => {
  const nested = onMesh(triples(RAMP.vertices), triples(RAMP.triangles)),
    expected = after(JSON.stringify(nested), 60);
  assert.ok(expected[0].mode === "walking" && expected[0].position[2] > 180, "it has climbed the ramp");
  assert.deepEqual(after(nested, 60), expected);
  for (const [Numbers, Indices] of [
    [Float64Array, Uint32Array],
    [Float32Array, Uint16Array],
    [Int16Array, Float64Array],
  ]) {
    const vertices = Numbers.from([7, ...RAMP.vertices]).subarray(1);
    assert.deepEqual(
      after(onMesh(vertices, Indices.from(RAMP.triangles), { position: Numbers.of(0, 0, 150) }), 60),
      expected,
    );
  }
  const typed = onMesh(Float32Array.from(RAMP.vertices), Uint32Array.from(RAMP.triangles), { mode: "nav_walking" });
  assert.equal(after(await prepare(typed), 30)[0].mode, "nav_walking");
  assert.ok(typed.level.shapes[1].vertices instanceof Float32Array, "the caller's scenario is unchanged");
});

test("refuses a bad typed mesh as it does the same in text", () => {
  const faults = [
    [RAMP.vertices.slice(1), RAMP.triangles, /shapes\[1\].vertices\[3\].*must list 3 values/],
    [RAMP.vertices.with(4, 1e9), RAMP.triangles, /shapes\[1\].vertices\[1\].*must be from/],
    [RAMP.vertices, RAMP.triangles.with(5, 4), /shapes\[1\].triangles\[1\].*no vertex 4/],
    [RAMP.vertices, RAMP.triangles.with(0, -1), /triangles\[0\]\[0\].*whole number/],
    [RAMP.vertices, RAMP.triangles.with(0, 0.5), /triangles\[0\]\[0\].*whole number/],
  ];
  for (const [vertices, triangles, cause] of faults) {
    let message;
    assert.throws(
      () => new Simulation(JSON.stringify(onMesh(triples(vertices), triples(triangles)))),
      (error) => cause.test((message = error.message)),
    );
    assert.throws(() => new Simulation(onMesh(Float64Array.from(vertices), Float64Array.from(triangles))), { message });
    assert.throws(() => new Simulation(onMesh(triples(vertices), triples(triangles))), { message });
  }
  assert.throws(
    () => new Simulation(onMesh(Float32Array.from(RAMP.vertices.with(2, NaN)), Uint32Array.from(RAMP.triangles))),
    /NaN.*must be finite/,
  );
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
  assert.throws(() => new Simulation(walk({ yaw: NaN })), /scenario.characters\[0\].yaw is NaN/);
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
  const worker = new Worker(code, {
    eval: true,
    workerData: { url: import.meta.resolve("sweeplab/core"), scenario: walk() },
  });
  const [frames] = await once(worker, "message");
  assert.deepEqual(frames, after(walk(), 30));
});
