import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";

/** Every scenario in the repository, as `{ file, text }`. */
export function allScenarios() {
  const found = ["scenarios", "tests", "course"]
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((file) => file.endsWith(".json"))
    .map((file) => ({ file, text: readFileSync(file, "utf8") }))
    .filter(({ text }) => JSON.parse(text).characters);
  assert.ok(found.length > 100, `only ${found.length} scenarios were found`);
  return found;
}

/** The lines of `sweeplab run --frames`, as objects. `cargo test` has built the command. */
export function nativeFrames(file) {
  const command = `${process.env.CARGO_TARGET_DIR ?? "target"}/${process.env.SWEEPLAB_PROFILE ?? "debug"}/sweeplab`;
  const { status, error, stdout, stderr } = spawnSync(command, ["run", file, "--frames"], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  assert.equal(status, 0, `${file}: ${error ?? stderr}`);
  return stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}
