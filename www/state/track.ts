import { type Mark, type Mode, trackKey, type TrackKey } from "../engine/index.js";
import type { Vec } from "../lib/vec.js";

/** Places in time order. */
export interface Path {
  readonly length: number;
  /** Seconds. */
  time(index: number): number;
  point(index: number): Vec;
}

/** The columns of a row, as the core lays them out. */
const COLUMNS = { x: 0, y: 1, z: 2, speed: 3, gap: 4, mode: 5, marks: 6 };
const WIDTH = 7;

/** Ticks. A time made from a whole tick may come back just short of it. */
const ROUNDING = 1e-6;

let key: TrackKey | undefined;

/** One character's timeline, with a row for each tick: the page's copy of the core's. */
export class Track implements Path {
  length = 0;
  #rows = new Float64Array(0);

  constructor(
    readonly character: number,
    readonly rate: number,
  ) {}

  /** Drops the rows after a time in seconds. */
  forgetAfter(time: number): void {
    this.length = Math.min(this.length, Math.floor(time * this.rate + ROUNDING) + 1);
  }

  append(fresh: Float64Array): void {
    const used = this.length * WIDTH;
    if (used + fresh.length > this.#rows.length) {
      const larger = new Float64Array(2 * (used + fresh.length));
      larger.set(this.#rows.subarray(0, used));
      this.#rows = larger;
    }
    this.#rows.set(fresh, used);
    this.length += fresh.length / WIDTH;
  }

  value(tick: number, column: keyof typeof COLUMNS): number {
    return this.#rows[tick * WIDTH + COLUMNS[column]]!;
  }

  time(tick: number): number {
    return tick / this.rate;
  }

  point(tick: number): Vec {
    const at = tick * WIDTH;
    return [this.#rows[at]!, this.#rows[at + 1]!, this.#rows[at + 2]!];
  }

  /** With a script's number for it, if it is one of that script's. */
  mode(tick: number): { mode: Mode; script_mode?: number } {
    const [{ modes }, index] = [(key ??= trackKey()), this.#rows[tick * WIDTH + COLUMNS.mode]!];
    return index < modes.length ? { mode: modes[index]! } : { mode: "custom", script_mode: index - modes.length };
  }

  /** Whether it begins at this tick. Pushing against a wall is one mark, however long it lasts. */
  begins(tick: number, mark: Mark): boolean {
    const has = (at: number): boolean =>
      at >= 0 && at < this.length && (this.#rows[at * WIDTH + COLUMNS.marks]! & bit) !== 0;
    const bit = 1 << (key ??= trackKey()).marks.indexOf(mark);
    return has(tick) && (mark === "correction" || !has(tick - 1));
  }

  /** The marks that begin at a tick. */
  marksAt(tick: number): Mark[] {
    if (tick >= this.length || this.value(tick, "marks") === 0) return [];
    return (key ??= trackKey()).marks.filter((mark) => this.begins(tick, mark));
  }

  /** The nearest tick at which a mark begins, after or before one. */
  find(mark: Mark, from: number, direction: 1 | -1): number | undefined {
    for (let tick = Math.min(from, this.length) + direction; tick >= 0 && tick < this.length; tick += direction) {
      if (this.begins(tick, mark)) return tick;
    }
    return undefined;
  }
}
