import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "sweeplab/core";

// native.test.mjs compares the bits of every recipe with the command's.
test("prepare loads the interpreter, and a script's error is thrown with its line and tick", async () => {
  const { Simulation, prepare } = await load();
  const scenario = {
    ...JSON.parse(readFileSync("scenarios/tour.json", "utf8")),
    script: {
      state: { n: {} },
      source: ["fn before_movement() {", "this.state.n += 1;", "while this.state.n > 5 {}", "}"],
    },
  };
  assert.throws(() => new Simulation(scenario), /Await prepare/);
  const simulation = new Simulation(await prepare(scenario));
  simulation.step(5);
  assert.deepEqual(simulation.frames()[0].state, { n: 5 });
  assert.throws(() => simulation.step(), /tick 6.*line 3/);
  await assert.rejects(prepare({ ...scenario, script: { source: "fn landed() { this.velocty }" } }), /velocity/);
});
