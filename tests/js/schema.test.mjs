import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";

const validate = new Ajv().compile(JSON.parse(readFileSync("dist/scenario.schema.json", "utf8")));

/** Without the comments and trailing commas that scenarios may have. */
const read = (path) =>
  JSON.parse(
    readFileSync(path, "utf8")
      .replaceAll(/("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?\*\//g, "$1")
      .replaceAll(/("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])/g, "$1"),
  );

test("every scenario in the repository fits the published schema", () => {
  const paths = ["scenarios", "tests", "www"].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(".json"))
      .map((name) => join(folder, name)),
  );
  const scenarios = paths.map((path) => [path, read(path)]).filter(([, json]) => "characters" in json);
  assert.ok(scenarios.length > 80);
  for (const [path, json] of scenarios) assert.ok(validate(json), `${path}: ${JSON.stringify(validate.errors)}`);
});

const scenario = (shape, params) => ({
  $schema: "scenario.schema.json",
  version: 1,
  duration: 1,
  level: { shapes: [{ type: "stairs", center: [0, 0, 0], size: [1, 1, 1], steps: 3, ...shape }] },
  characters: [{ name: "a", position: [0, 0, 90], params }],
});

test("the schema refuses mistakes", () => {
  assert.ok(validate(scenario({}, { MaxStepHeight: 30, rotation_rate: { yaw: 500 }, NetworkSmoothingMode: "Linear" })));
  for (const shape of [
    { steps: undefined },
    { steps: 1.5 },
    { size: [1, 1] },
    { type: "cone" },
    { centre: [0, 0, 0] },
  ]) {
    assert.ok(!validate(scenario(shape)), JSON.stringify(shape));
  }
  for (const params of [{ max_step_hight: 30 }, { MaxStepHeight: -1 }, { can_walk_off_ledges: 1 }]) {
    assert.ok(!validate(scenario({}, params)), JSON.stringify(params));
  }
});
