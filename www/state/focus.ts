// One query or decision of the present tick, picked out to be looked at alone.
import type { Purpose, TraceEntry } from "../engine/index.js";
import type { Vec } from "../lib/vec.js";
import { newest, type PastMove, pastMoves } from "./past-moves.js";
import type { Run } from "./run.js";

export interface Focus extends Pick<PastMove, "tick" | "move"> {
  index: number;
}

/** Sweeps that only look, and leave the capsule where it is. */
const PROBES = new Set<Purpose>(["floor", "floor_retry", "perch", "ledge", "crouch", "projection", "custom"]);

export const entryOf = ({ move, index }: Focus): TraceEntry => move.entries[index]!;

export const isQuery = ({ event }: TraceEntry): boolean => event.type === "sweep" || event.type === "line";

export const isSame = (a: Focus | undefined, b: Pick<Focus, "move" | "index">): boolean =>
  a?.move === b.move && a.index === b.index;

/** Where the capsule was once this entry had happened. */
export function positionAt({ move, index }: Focus): Vec {
  let position: Vec = move.start;
  for (const { event } of move.entries.slice(0, index + 1)) {
    if (event.type === "sweep" && !PROBES.has(event.purpose)) position = event.stop;
    else if (event.type === "step_up" && event.rejection) position = event.start;
    else if (event.type === "correction") position = event.right;
    else if (event.type !== "overlap" && "position" in event) position = event.position;
  }
  return position;
}

/** The entries that a focus covers: itself, or all within a function. */
export function covered({ move, index }: Focus): TraceEntry[] {
  const { depth } = move.entries[index]!;
  const end = move.entries.findIndex((entry, at) => at > index && entry.depth <= depth);
  return move.entries.slice(index, end < 0 ? undefined : end);
}

/** Every entry of a character's latest tick in a view, in order. */
function entriesNow(run: Run, view: number, character: number): Focus[] {
  return newest(pastMoves(run, view, character)).flatMap((past) =>
    past.move.entries.map((_, index) => ({ ...past, index })),
  );
}

/** The sweep or line after a focus, or before it. With no focus, the first or the last. */
function nextQuery(entries: Focus[], from: Focus | undefined, direction: 1 | -1): Focus | undefined {
  const ordered = direction > 0 ? entries : entries.toReversed();
  return ordered.slice(ordered.findIndex((each) => isSame(from, each)) + 1).find((each) => isQuery(entryOf(each)));
}

/** The query after or before a focus. It moves the run to another tick if this one has no more. */
export function walk(
  run: Run,
  view: number,
  character: number,
  from: Focus | undefined,
  direction: 1 | -1,
): Focus | undefined {
  const entries = entriesNow(run, view, character);
  const [next, shown] = [nextQuery(entries, from, direction), entries[0]?.tick ?? run.tick];
  if (next) return next;
  run.seek(direction > 0 ? run.tick + 1 : Math.max(shown - 1, 0));
  const now = entriesNow(run, view, character);
  // A slower peer may not have moved, and then stays at the end of the tick just walked.
  return now[0]?.tick === shown ? nextQuery(now, undefined, -1) : nextQuery(now, undefined, direction);
}

/** The nth query of the latest tick, or its first entry with a purpose, type or function of that name. */
export function findEntry(run: Run, view: number, character: number, what: number | string): Focus | undefined {
  const entries = entriesNow(run, view, character);
  if (typeof what === "number") return entries.filter((each) => isQuery(entryOf(each))).at(what);
  const named = (field: string): Focus | undefined =>
    entries.find((each) => (entryOf(each).event as Record<string, unknown>)[field] === what);
  // "step_up" is both the upward sweep's purpose and the decision. The decision is what prose talks of.
  return named("type") ?? named("purpose") ?? named("function");
}
