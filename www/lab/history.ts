import type { MoveTrace, TraceEntry } from "../engine.js";
import type { Run } from "./run.js";

type TraceEvent = TraceEntry["event"];
export type EventOf<T extends TraceEvent["type"]> = Extract<TraceEvent, { type: T }>;

/** One update of one character, `age` seconds ago. */
export interface PastMove {
  age: number;
  tick: number;
  move: MoveTrace;
}

export interface PastEvent<T extends TraceEvent["type"]> extends PastMove {
  event: EventOf<T>;
  text: string;
  index: number;
}

/** A character's recent updates on one peer, oldest first. */
export function pastMoves(run: Run, view: number, character: number): PastMove[] {
  const past: PastMove[] = [];
  for (const { tick, moves } of run.history) {
    for (const move of moves) {
      if (move.view === view && move.character === character) past.push({ age: (run.tick - tick) / run.info.tick_rate, tick, move });
    }
  }
  return past;
}

/** Where each type of event is in an update. Overlays ask on every frame, so it is worked out once. */
const indexes = new WeakMap<MoveTrace, Map<string, number[]>>();

function indexOf(move: MoveTrace): Map<string, number[]> {
  let index = indexes.get(move);
  if (!index) {
    indexes.set(move, (index = new Map()));
    for (const [at, { event }] of move.entries.entries()) index.set(event.type, [...(index.get(event.type) ?? []), at]);
  }
  return index;
}

export const holds = (move: MoveTrace, type: TraceEvent["type"]): boolean => indexOf(move).has(type);

export function eventsOf<T extends TraceEvent["type"]>(past: PastMove[], type: T): PastEvent<T>[] {
  const found: PastEvent<T>[] = [];
  for (const { age, tick, move } of past) {
    for (const index of indexOf(move).get(type) ?? []) {
      const { event, text } = move.entries[index]!;
      found.push({ age, tick, move, event: event as EventOf<T>, text, index });
    }
  }
  return found;
}

/** The updates of the newest tick that has any: a slower peer does not move on every tick. */
export const newest = (past: PastMove[]): PastMove[] => past.slice(past.findLastIndex(({ tick }) => tick !== past.at(-1)!.tick) + 1);

/** Centimetres. Sliding along a wall is an accepted step-up that gains less than this. */
const MIN_STEP_RISE = 1;

/** A step-up that climbed something, or was refused. */
export const isRealStep = (step: EventOf<"step_up">): boolean =>
  step.rejection !== undefined || (step.height !== undefined && step.down !== undefined && step.down[2] - step.start[2] > MIN_STEP_RISE);
