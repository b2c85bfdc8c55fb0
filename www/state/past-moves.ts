import type { MoveTrace, TickTrace, TraceEntry } from "../engine/index.js";
import type { Run } from "./run.js";

type TraceEvent = TraceEntry["event"];
export type EventOf<T extends TraceEvent["type"]> = Extract<TraceEvent, { type: T }>;

const NONE: never[] = [];

/** One update of one character. Overlays read these on every frame, so each is made once. */
export class PastMove {
  #events: Map<string, unknown[]> | undefined;

  constructor(
    readonly run: Run,
    readonly tick: number,
    readonly move: MoveTrace,
  ) {}

  /** Seconds. */
  get age(): number {
    return (this.run.tick - this.tick) / this.run.info.tick_rate;
  }

  events<T extends TraceEvent["type"]>(type: T): readonly PastEvent<T>[] {
    if (!this.#events) {
      const events = (this.#events = new Map());
      this.move.entries.forEach(({ event, text }, index) => {
        events.set(event.type, [...(events.get(event.type) ?? NONE), new PastEvent(this, event, text, index)]);
      });
    }
    return (this.#events.get(type) as PastEvent<T>[] | undefined) ?? NONE;
  }

  holds(type: TraceEvent["type"]): boolean {
    return this.events(type).length > 0;
  }
}

export class PastEvent<T extends TraceEvent["type"]> {
  readonly tick: number;
  readonly move: MoveTrace;

  constructor(
    readonly within: PastMove,
    readonly event: EventOf<T>,
    readonly text: string,
    readonly index: number,
  ) {
    this.tick = within.tick;
    this.move = within.move;
  }

  get age(): number {
    return this.within.age;
  }
}

/** A run's history as far as `tick`, by view and character, and when each type of event last happened in it. */
const sorted = new WeakMap<TickTrace[], { tick: number; lanes: PastMove[][][]; latest: Map<string, number> }>();

/** A character's recent updates on one peer, oldest first. The list changes as the run goes on. */
export function pastMoves(run: Run, view: number, character: number): readonly PastMove[] {
  const { history } = run;
  let known = sorted.get(history);
  if (!known) sorted.set(history, (known = { tick: -1, lanes: [], latest: new Map() }));
  const { lanes, latest } = known;
  if (known.tick !== run.tick) {
    for (const { tick, moves } of history.slice(history.findLastIndex((each) => each.tick <= known.tick) + 1)) {
      for (const move of moves) {
        ((lanes[move.view] ??= [])[move.character] ??= []).push(new PastMove(run, tick, move));
        for (const { event } of move.entries) latest.set(event.type, tick);
      }
    }
    for (const lane of lanes.flat()) while (lane[0] && lane[0].tick < history[0]!.tick) lane.shift();
    known.tick = run.tick;
  }
  return lanes[view]?.[character] ?? NONE;
}

/** False for most types of event at most times, which spares a search. */
export const mayHold = ([first]: readonly PastMove[], type: TraceEvent["type"]): boolean =>
  first !== undefined && (sorted.get(first.run.history)?.latest.get(type) ?? -1) >= first.tick;

export function eventsOf<T extends TraceEvent["type"]>(past: readonly PastMove[], type: T): PastEvent<T>[] {
  const found: PastEvent<T>[] = [];
  if (mayHold(past, type)) for (const update of past) for (const event of update.events(type)) found.push(event);
  return found;
}

/** The updates of the newest tick that has any: a slower peer does not move on every tick. */
export const newest = (past: readonly PastMove[]): PastMove[] =>
  past.slice(past.findLastIndex(({ tick }) => tick !== past.at(-1)!.tick) + 1);

/** Centimetres. Sliding along a wall is an accepted step-up that gains less than this. */
const MIN_STEP_RISE = 1;

/** A step-up that climbed something, or was refused. */
export const isRealStep = (step: EventOf<"step_up">): boolean =>
  step.rejection !== undefined ||
  (step.height !== undefined && step.down !== undefined && step.down[2] - step.start[2] > MIN_STEP_RISE);
