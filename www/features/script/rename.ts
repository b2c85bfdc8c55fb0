// Renaming something that a script declares, wherever it is used.
import type { ScriptSpec } from "../../engine/large-module.js";
import type { Run } from "../../state/run.js";
import { sourceOf } from "../../engine/script.js";

export type Section = "inputs" | "state" | "tuning";

const withKey = (record: object, from: string, to: string): object =>
  Object.fromEntries(
    // An expectation names a vector's part, as `anchor.z`.
    Object.entries(record).map(([name, value]) => [name.replace(/^\w+/, (head) => (head === from ? to : head)), value]),
  );

export function renamed(spec: ScriptSpec, section: Section, from: string, to: string): ScriptSpec {
  const owner = section === "inputs" ? "input" : section;
  const source = sourceOf(spec).replaceAll(/\b(input|state|tuning)\.(\w+)/g, (use) =>
    use === `${owner}.${from}` ? `${owner}.${to}` : use,
  );
  return { ...spec, [section]: withKey(spec[section] ?? {}, from, to), source: source.split("\n") };
}

/** The whole scenario's text, since keyframes name inputs, and events and expectations name variables. */
export function scenarioWithRenamed(run: Run, section: Section, from: string, to: string): string {
  const holder = section === "inputs" ? "custom" : section;
  const scenario = JSON.parse(run.presented(run.info.presentation), (key, value: object) =>
    key === holder && typeof value === "object" ? withKey(value, from, to) : value,
  ) as object;
  return JSON.stringify({ ...scenario, script: renamed(run.script!, section, from, to) }, undefined, 2);
}
