import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "sweeplab/core";

const { Simulation, prepare } = await load();
// `cargo test` has built it.
const command = `${process.env.CARGO_TARGET_DIR ?? "target"}/debug/sweeplab`;

for (const folder of ["scenarios", "tests/gauntlet", "tests/scenarios"]) {
  test(`wasm and the native command give the same bits for ${folder}`, async () => {
    const names = readdirSync(folder);
    assert.ok(names.length > 10);
    for (const name of names) {
      const file = `${folder}/${name}`;
      const native = spawnSync(command, ["run", file, "--frames"], { encoding: "utf8", maxBuffer: 2 ** 28 });
      assert.equal(native.status, 0, `${file}: ${native.error ?? native.stderr}`);
      const lines = native.stdout.trimEnd().split("\n").map((line) => JSON.parse(line));
      const simulation = new Simulation(await prepare(readFileSync(file, "utf8")));
      for (let at = 0; at < lines.length; simulation.step()) {
        const frames = simulation.frames();
        assert.deepEqual(frames, lines.slice(at, (at += frames.length)), `${file}, tick ${frames[0].tick}`);
      }
      simulation.free();
    }
  });
}
