// The values that an event holds, under the names that the code has for them.
import type { TraceEntry } from "../../engine/index.js";
import { figures } from "../../lib/figures.js";

/** More would bury the code. */
const MOST = 6;
/** Decimals: enough for a sixtieth of a second. */
const DIGITS = 4;
/** What says which event it is, or is the same all through a tick. */
const UNSAID = new Set([
  "type",
  "function",
  "reason",
  "purpose",
  "capsule",
  "collider",
  "step",
  "act",
  "line",
  "cause",
]);

type Value = [name: string, text: string];

function valuesIn(record: object): Value[] {
  const said = Object.entries(record).filter(([name, value]) => !UNSAID.has(name) && (value ?? "") !== "");
  const isRecord = ([, value]: [string, unknown]): boolean => typeof value === "object" && !Array.isArray(value);
  const textOf = (value: unknown): string =>
    Array.isArray(value) ? `(${figures(value)})` : typeof value === "number" ? figures(value, DIGITS) : String(value);
  return [
    ...said.filter((each) => !isRecord(each)).map(([name, value]): Value => [name, textOf(value)]),
    ...said.filter(isRecord).flatMap(([, inner]) => valuesIn(inner as object)),
  ];
}

/** Those that the deciding lines name come first, and then the single numbers. */
export function numbersOf({ event }: TraceEntry, deciding: string): Value[] {
  const words = new Set(deciding.match(/\w+/g));
  const rank = ([name, text]: Value): number => (words.has(name) ? 0 : text.startsWith("(") ? 2 : 1);
  const all = valuesIn(event).filter(([, text]) => event.type !== "change" || text !== "(0, 0, 0)");
  return all
    .filter(([name], at) => all.findIndex(([first]) => first === name) === at)
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, MOST);
}
