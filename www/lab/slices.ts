import type { Session } from "../engine.js";

/** Milliseconds that a slice of simulation should take, so that a deadline is missed by little. */
const SLICE_MS = 2;
/** Quick ticks may be followed by slow ones. */
const MAX_TICKS = 64;

/** Cuts long work into slices, of a size that it learns, since one tick may take any time. */
export class Slices {
  #ticks = 1;

  /** Calls `slice` until it says that it is done, or a deadline passes. Gives whether it is done. */
  run(slice: (ticks: number) => boolean, deadline: number): boolean {
    for (let now = performance.now(); now < deadline; ) {
      if (slice(this.#ticks)) return true;
      const took = performance.now() - now;
      this.#ticks = took < SLICE_MS ? Math.min(this.#ticks * 2, MAX_TICKS) : Math.ceil(this.#ticks / 2);
      now += took;
    }
    return false;
  }

  survey(session: Session, until: number, deadline: number): boolean {
    const isDone = (): boolean => session.surveyed >= until || session.full;
    return isDone() || this.run((ticks) => {
      session.survey(Math.min(session.surveyed + ticks, until));
      return isDone();
    }, deadline);
  }
}
