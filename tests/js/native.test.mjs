import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "sweeplab/core";
import { allScenarios, nativeFrames } from "./scenarios.mjs";

const { Simulation, prepare } = await load();

test("wasm and the native command give the same bits for every scenario", async () => {
  for (const { file, text } of allScenarios()) {
    const [lines, simulation] = [nativeFrames(file), new Simulation(await prepare(text))];
    for (let at = 0; at < lines.length; simulation.step()) {
      const frames = simulation.frames();
      assert.deepEqual(frames, lines.slice(at, (at += frames.length)), `${file}, tick ${frames[0].tick}`);
    }
    simulation.free();
  }
});
