// One call, query or decision of the present tick, picked out to be looked at alone.
import type { Purpose, TraceEntry } from "../engine/index.js";
import { add, type Vec } from "../lib/vec.js";
import { newest, pastMoves } from "./past-moves.js";
import type { Run } from "./run.js";
import type { TickTree } from "./simulated-run.js";

export interface Focus extends TickTree {
  index: number;
}

/** Sweeps that only look, and leave the capsule where it is. */
const PROBES = new Set<Purpose>(["floor", "floor_retry", "perch", "ledge", "crouch", "projection", "custom"]);

export const entryOf = ({ move, index }: Focus): TraceEntry => move.entries[index]!;

export const isQuery = ({ event }: TraceEntry): boolean => event.type === "sweep" || event.type === "line";

export const isSame = (a: Focus | undefined, b: Pick<Focus, "move" | "index">): boolean =>
  a?.move === b.move && a.index === b.index;

/** Where the capsule was once this entry had happened. */
export function positionAt(focus: Focus): Vec {
  const { event: own } = entryOf(focus);
  // A sweep is reported before the change that it makes.
  if (own.type === "sweep" && !PROBES.has(own.purpose)) return own.stop;
  return focus.move.entries
    .slice(0, focus.index + 1)
    .reduce<Vec>((at, { event }) => (event.type === "change" ? add(at, event.position) : at), focus.move.start);
}

/** The entries that a focus covers: itself, or all within a function. */
export function covered({ move, index }: Pick<Focus, "move" | "index">): TraceEntry[] {
  const { depth } = move.entries[index]!;
  const end = move.entries.findIndex((entry, at) => at > index && entry.depth <= depth);
  return move.entries.slice(index, end < 0 ? undefined : end);
}

/** The present tick's tree or, if that has nothing to say, that of the latest move: a slower peer rests on some ticks. */
export function shownTree(run: Run, view: number, character: number): TickTree {
  const tree = run.callTree(run.tick, view, character);
  const moved = pastMoves(run, view, character).at(-1);
  return moved && tree.move.entries.every(({ folded }) => folded) ? run.callTree(moved.tick, view, character) : tree;
}

type Test = (entry: TraceEntry, index: number) => boolean;

function find(tree: TickTree, test: Test, direction = 1): Focus | undefined {
  const index = tree.move.entries[direction > 0 ? "findIndex" : "findLastIndex"](test);
  return index < 0 ? undefined : { ...tree, index };
}

/** The next entry that `stopsAt`, or the previous. It moves the run to another tick if this one has no more. */
export function walk(
  run: Run,
  view: number,
  character: number,
  from: Focus | undefined,
  direction: 1 | -1,
  stopsAt: (entry: TraceEntry) => boolean,
): Focus | undefined {
  const tree = from ?? shownTree(run, view, character);
  const next = find(tree, (entry, at) => (!from || (at - from.index) * direction > 0) && stopsAt(entry), direction);
  if (next) return next;
  run.seek(direction > 0 ? run.tick + 1 : Math.max(tree.tick - 1, 0));
  const now = shownTree(run, view, character);
  // A slower peer may not have moved, and then stays at the end of the tick just walked.
  return find(now, stopsAt, now.tick === tree.tick ? -1 : direction);
}

/**
 * The nth query of a view's latest moves, or their first entry with a type, purpose or function of that name. Failing
 * that, any call of the present tick by its name or an older one, in that view or else in another.
 */
export function findEntry(run: Run, view: number, character: number, what: number | string): Focus | undefined {
  const movesIn = (peer: number) => newest(pastMoves(run, peer, character));
  const outline = (peer: number): TraceEntry[] => movesIn(peer).flatMap(({ move }) => move.entries);
  const named = (field: string) => outline(view).find(({ event }) => event[field as "type"] === what);
  // "step_up" is both the upward sweep's purpose and the decision. The decision is what prose talks of.
  const known =
    typeof what === "number"
      ? outline(view).filter(isQuery).at(what)
      : (named("type") ?? named("purpose") ?? named("function"));
  if (known) {
    const wanted = JSON.stringify(known.event);
    const tree = run.callTree(movesIn(view)[0]!.tick, view, character);
    return find(tree, ({ event }) => JSON.stringify(event) === wanted);
  }
  const isCall: Test = ({ text, older }) => text === what || older?.split(", ").includes(what as string) === true;
  // Every peer runs the movement code, so another's StepUp is not the one that was asked for.
  const others = [...run.info.views.keys()].filter(
    (peer) => !outline(peer).some(({ text, depth }) => depth > 0 && text === what),
  );
  for (const peer of [view, ...others]) {
    const found = find(run.callTree(run.tick, peer, character), isCall);
    if (found) return found;
  }
  return undefined;
}
