/** Seconds. Time lost to a longer stall is dropped, not caught up. */
const MAX_FRAME = 0.2;

/** Turns display frames into whole ticks, and the share of a tick left over for interpolation. */
export class Clock {
  /** Starts at 1, which shows the latest state, so that resuming does not step back. */
  alpha = 1;
  #last: number | undefined;

  /** Seconds since the previous frame. */
  frame(now: number): number {
    const seconds = Math.min((now - (this.#last ?? now)) / 1000, MAX_FRAME);
    this.#last = now;
    return seconds;
  }

  /** Forgets the previous frame, so that time spent hidden or idle does not count. */
  rest(): void {
    this.#last = undefined;
  }

  /** Lets a number of ticks pass, and returns how many whole ones are now due. */
  advance(ticks: number): number {
    const due = Math.ceil(this.alpha + ticks) - 1;
    this.alpha += ticks - due;
    return due;
  }
}
