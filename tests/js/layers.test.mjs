// The layer checks pass what is allowed, and fail on each kind of planted fault.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { checkRust } from "../../scripts/layers/rust.mjs";
import { checkWww } from "../../scripts/layers/www.mjs";

const lib = readFileSync("src/lib.rs", "utf8");
const rust = (file, text) => checkRust({ "lib.rs": lib, [file]: text }).join("\n");

/** Runs a Node program in a folder that holds only these files. */
function runAmong(context, files, program, ...args) {
  const cwd = mkdtempSync(join(tmpdir(), "layers-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  cpSync(".oxlintrc.json", join(cwd, ".oxlintrc.json"));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text);
  }
  return spawnSync(process.execPath, [resolve(program), ...args], { cwd, encoding: "utf8" });
}

test("Rust may name lower layers, its own, and anything in comments and text", () => {
  const text = `use crate::{DVec3, collision::{Hit, Scene as S}, trace::Event}; use super::super::nav::NavMesh;
    // crate::wasm
    /* crate::wasm */ pub(crate) fn f<'a>() { g('"', "see crate::wasm", r#"" crate::wasm"#); crate::math::h::<u8>(); }
    mod tests { use super::super::*; }`;
  assert.equal(rust("movement/floor.rs", text), "");
  assert.equal(rust("sim/frame.rs", "use crate::sim::Simulation; use crate::simulator::moment;"), "");
  assert.equal(rust("share/mod.rs", "use crate::sim::Explanation;"), "");
});

for (const [file, text, expected] of [
  [
    "collision/a.rs",
    "\nfn f() { crate::wasm::check(); }",
    /a.rs:2: crate::wasm::check is in wasm, which is not below collision/,
  ],
  ["nav/a.rs", "use crate::{math::x, {collision::Hit, net::{self, Link}}};", /crate::net::Link is in net/],
  ["nav/a.rs", "use super::super::movement::World;", /is in movement/],
  ["nav/mod.rs", "use super::{math, movement::World};", /is in movement/],
  ["nav/a/b.rs", "mod tests { use super::super::super::super::net; }", /is in net/],
  ["nav/a.rs", "mod tests {} use self::super::super::net;", /is in net/],
  ["nav/a.rs", "use crate::trace::Event;", /is in movement/],
  ["nav/a.rs", '#[serde(with = "crate::scenario::vector")] struct A;', /is in scenario/],
  ["nav/a.rs", "macro_rules! m { () => { $crate::net::f() } }", /is in net/],
  ["scenario/a.rs", "use crate::simulator::Simulation;", /is in sim/],
  ["sim/a.rs", "use crate::sim::{Frame, Explanation};", /is in explain/],
  ["sim/a.rs", "use crate::sim::*;", /is in explain/],
  ["script/mod.rs", "use crate::scenario::Scenario;", /not below script/],
  ["net/mod.rs", "use crate::script::Script;", /not below net/],
  ["math.rs", "use crate::spelling::nearest;", /not below math/],
  ["nav/mod.rs", "use super::*;", /names no one layer/],
  ["nav/mod.rs", "use crate as root;", /names no one layer/],
  ["extras/mod.rs", "", /extras has no place/],
]) {
  test(`Rust refuses ${file}: ${text.trim()}`, () => assert.match(rust(file, text), expected));
}

test("TypeScript may import downward, and a feature may use another", () => {
  const files = {
    "core.ts": 'import "./engine/a.js"; import "./playground/a.js";',
    "engine/a.ts": 'import "../../build/wasm/core.js"; import "../lib/a.js"; // import "../ui/a.js";',
    "features/index.ts": 'import "./why/a.js"; import "./edit/a.js";',
    "features/edit/a.ts": 'import "../why/a.js"; import "lit"; import "./edit.css?inline";',
    "features/why/a.ts": 'import.meta.glob("../../../scenarios/*.json");',
    "lib/a.ts": "",
    "playground/a.ts": 'import "../features/index.js";',
  };
  assert.deepEqual(checkWww(files), []);
});

for (const text of [
  'import { a } from "../ui/a.js";',
  'import type { A } from "../ui/a.js";',
  'export * from "../ui/a.js";',
  'export type { A } from "../ui/a.js";',
  'const later = () => import("../ui/a.js");',
  'type A = typeof import("../ui/a.js");',
  'new Worker(new URL("../ui/a.ts", import.meta.url));',
  'import.meta.glob(["../ui/*.ts"]);',
  'import css from "../ui/a.css?inline";',
]) {
  test(`TypeScript refuses upward: ${text}`, () => {
    assert.match(checkWww({ "state/a.ts": text, "ui/a.ts": "" }).join(), /ui\/ is above state\//);
  });
}

for (const [files, expected] of [
  [{ "ui/a.ts": 'import type { A } from "../../build/wasm/core.js";' }, /only engine/],
  [{ "core.ts": 'new URL("../build/wasm/core_bg.wasm", import.meta.url);' }, /only engine/],
  [{ "core.ts": 'import "./vec.js";', "vec.ts": "" }, /plain helpers live in lib/],
  [{ "extras/a.ts": "" }, /extras\/ has no place/],
  [{ "ui/a.ts": 'import type { B } from "./b.js";', "ui/b.ts": 'import("./a.js");' }, /ui\/a.ts → ui\/b.ts → ui\/a.ts/],
  [{ "features/a/x.ts": 'import "../b/x.js";', "features/b/y.ts": 'import "../a/y.js";' }, /Features .* a → b → a/],
]) {
  test(`TypeScript refuses ${expected.source}`, () => assert.match(checkWww(files).join(), expected));
}

test("the command fails on a fault in either language", (context) => {
  const clean = { "src/lib.rs": lib, "src/nav/mod.rs": "use crate::math;", "www/lib/a.ts": "" };
  const status = (planted) => runAmong(context, { ...clean, ...planted }, "scripts/layers/check.mjs").status;
  assert.equal(status({}), 0);
  assert.equal(status({ "src/math.rs": "use crate::nav;" }), 1);
  assert.equal(status({ "www/lib/b.ts": 'import "../ui/a.js";' }), 1);
});

test("the linter keeps the DOM out of state/", (context) => {
  const planted = {
    "www/state/document.ts": "export const a = document.title;",
    "www/state/window.ts": "export const a = window.name;",
    "www/state/global.ts": "export const a = globalThis.document;",
    "www/state/lit.ts": 'export { html } from "lit";',
    "www/state/directive.ts": 'export { live } from "lit/directives/live.js";',
  };
  const allowed = {
    "www/state/local.ts": "export const a = (document: string) => document.length;",
    "www/ui/a.ts": "export const a = document.title;",
  };
  const { stdout } = runAmong(context, { ...planted, ...allowed }, "node_modules/.bin/oxlint", "--format", "json");
  const refused = new Set(JSON.parse(stdout).diagnostics.map(({ filename }) => filename));
  assert.deepEqual(refused, new Set(Object.keys(planted)));
});
