import { newest, type PastMove, pastMoves } from "./past-moves.js";
import type { Run } from "./run.js";
import type { Stores } from "./stores.js";

/** Seconds for which a tick stays up during play, so that it can be read. */
const READING_TIME = 2;
/** Seconds. An older tick would explain something that the view has already left behind. */
const RECENT = 1;

const weight = (moves: PastMove[]): number => Math.max(0, ...moves.map(({ move }) => move.interest));

/** The most eventful update; of equals, the last. */
export const leading = (moves: PastMove[]): PastMove | undefined =>
  moves.findLast(({ move }) => move.interest === weight(moves));

/** Chooses the tick to explain. */
export class ExplainedTick {
  #held: { run: Run; key: string; since: number; moves: PastMove[] } | undefined;

  /** Paused, the present tick. Playing, the most eventful recent one, until it has been up long enough or is outdone. */
  choose({ selection, playback }: Stores, run: Run, view: number): PastMove[] {
    const past = pastMoves(run, view, selection.followed);
    const key = `${view} ${selection.followed} ${run.jumps}`;
    const held =
      this.#held?.run === run && this.#held.key === key && this.#held.since <= run.tick ? this.#held : undefined;
    let moves = newest(past);
    if (playback.playing && held) {
      const fresh = past.filter(({ tick, age }) => tick > held.since && age < RECENT);
      const most = weight(fresh);
      const due =
        run.tick - held.since >= READING_TIME * playback.speed * run.info.tick_rate || held.moves.length === 0;
      if (!due && most <= weight(held.moves)) return held.moves;
      const best = most > 0 ? fresh.find(({ move }) => move.interest === most) : undefined;
      if (best) moves = past.filter(({ tick }) => tick === best.tick);
    }
    this.#held = { run, key, since: run.tick, moves };
    return moves;
  }
}
