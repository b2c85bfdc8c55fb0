// The command's processor time and peak memory on large inputs, and on ones ten times as large. It needs GNU time.
// Usage: node benches/growth.mjs [path to a release build of sweeplab]
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printTable } from "./report.mjs";
import { badNetwork, boxes, crowd, random, terrain, workloads } from "./workloads.mjs";

const command = process.argv[2] ?? "target/release/sweeplab";
const folder = mkdtempSync(join(tmpdir(), "sweeplab-growth-"));
const RUNS = 3;

function file(name, content) {
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  return join(folder, name);
}

const many = (length, make) => Array.from({ length }, (_, at) => make(at));
const hills = (triangles) => terrain("hills", Math.round(Math.sqrt(triangles / 2)));
const run = (scenario, ...flags) => ["run", file("scenario.json", scenario), ...flags];

/** A scenario's characters go round in circles for some minutes, with 30 keyframes a second. */
function lasting(scenario, minutes) {
  const inputs = many(minutes * 1800, (at) => ({
    at: at / 30,
    move: [Math.cos(at / 9), Math.sin(at / 9), 0],
    jump: at % 97 === 0,
  }));
  return {
    ...scenario,
    duration: minutes * 60,
    characters: scenario.characters.map((character) => Object.assign(character, { inputs })),
  };
}

const heap = (count) => ({
  version: 1,
  duration: 0.2,
  level: {
    shapes: [
      {
        type: "mesh",
        vertices: [
          [-900, -900, 0],
          [900, -900, 0],
          [0, 900, 0],
        ],
        triangles: many(count, () => [0, 1, 2]),
      },
    ],
  },
  characters: [{ name: "a", position: [0, 0, 80], inputs: [{ at: 0, move: [1, 0, 0] }] }],
});

function obj(count) {
  const { vertices, triangles } = hills(count).level.shapes[0];
  return [
    ...vertices.map(([x, y, z]) => `v ${x / 100} ${z / 100} ${y / 100}`),
    ...triangles.map((corners) => `f ${corners.map((index) => index + 1).join(" ")}`),
  ].join("\n");
}

/** Play at uneven frames of about 120 Hz is recorded, and replayed with a setting that is wrong. */
function replay(minutes) {
  const [game, rand] = [{ ...lasting(workloads.course(), minutes), tick_rate: 120 }, random(7)];
  const uneven = { ...game, frame_times: many(minutes * 7200, () => Math.round(rand(7000, 9700)) / 1e6) };
  const recording = spawnSync(command, run(uneven, "--recording"), { maxBuffer: 2 ** 30, encoding: "utf8" }).stdout;
  const [character] = game.characters;
  const wrong = { ...character, inputs: [], params: { ...character.params, JumpZVelocity: 500 } };
  return ["replay", file("scenario.json", { ...game, characters: [wrong] }), file("recording.csv", recording)];
}

const CASES = [
  ["Triangles", 200_000, (count) => run(hills(count))],
  ["Triangles in one heap", 10_000, (count) => run(heap(count))],
  ["Boxes", 9000, (count) => run(boxes(count))],
  ["Characters, for a minute", 200, (count) => run(crowd(count))],
  ["Minutes of play, with `--frames`", 6, (count) => run(lasting(workloads.course(), count), "--frames")],
  ["Minutes of two clients", 6, (count) => run(lasting(badNetwork(), count))],
  ["Minutes of a recording at 120 Hz, replayed and fitted", 6, replay],
  [
    "Triangles imported from OBJ",
    200_000,
    (count) => ["import", file("hills.obj", obj(count)), "-o", join(folder, "out.json")],
  ],
];

/** Seconds and megabytes, each the least of some runs. */
function measure(words) {
  const runs = many(RUNS, () => {
    const { status, stderr } = spawnSync("time", ["-o", file("time", ""), "-f", "%U %S %M", command, ...words], {
      stdio: ["ignore", "ignore", "pipe"],
    });
    if (status !== (words[0] === "replay" ? 1 : 0)) throw new Error(`sweeplab ${words[0]} failed: ${stderr}`);
    const [user, system, kilobytes] = readFileSync(join(folder, "time"), "utf8")
      .trim()
      .split("\n")
      .at(-1)
      .split(" ")
      .map(Number);
    return [user + system, kilobytes / 1000];
  });
  return [0, 1].map((column) => Math.min(...runs.map((each) => each[column])));
}

try {
  printTable(
    ["Of", "Count", "Seconds", "Peak MB"],
    CASES.map(([title, count, make]) => {
      const [small, large] = [count, 10 * count].map((size) => measure(make(size)));
      const change = (column, digits) => `${small[column].toFixed(digits)} to ${large[column].toFixed(digits)}`;
      return [
        title,
        `${count.toLocaleString("en")} to ${(10 * count).toLocaleString("en")}`,
        change(0, 2),
        change(1, 0),
      ];
    }),
  );
} finally {
  rmSync(folder, { recursive: true });
}
