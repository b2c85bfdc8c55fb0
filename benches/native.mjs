// Puts the latest results of `cargo bench --bench core` in a table.
import { readFileSync } from "node:fs";
import { printTable } from "./report.mjs";

const read = (id, file) =>
  JSON.parse(readFileSync(`${process.env.CARGO_TARGET_DIR ?? "target"}/criterion/${id}/new/${file}.json`, "utf8"));

/** The quickest sample, which other work on the machine has disturbed least. */
function microseconds(id) {
  const { iters, times } = read(id, "sample");
  return (
    Math.min(...times.map((time, index) => time / iters[index])) /
    (read(id, "benchmark").throughput?.Elements ?? 1) /
    1000
  );
}

const row = (title, id, base) => [
  title,
  microseconds(id).toFixed(2),
  base ? `${(microseconds(id) / microseconds(base)).toFixed(2)}x` : "",
];

printTable(
  ["Native", "µs", "Beside the row above"],
  [
    row("A tick of the tour", "tick/tour"),
    row("The same, fully traced", "tick/tour traced", "tick/tour"),
    row("A tick on 20,000 triangles", "tick/terrain"),
    row("The same, fully traced", "tick/terrain traced", "tick/terrain"),
    row("A frame with two clients", "tick/two clients"),
    row("The same, with a scripted sprint and dash", "tick/two clients scripted", "tick/two clients"),
    row("A tick of a patrol, walking", "tick/patrol walking"),
    row("The same, nav walking", "tick/patrol nav_walking", "tick/patrol walking"),
    row("One `Scene::sweep` down onto terrain", "lone floor sweep"),
    row("Cloning a server and two clients", "clone a networked run"),
    ["Building 500,000 triangles", microseconds("build/500k triangles").toFixed(0), ""],
  ],
);
