/** Seconds. Time lost to a longer stall is dropped, not caught up. */
const MAX_FRAME = 0.2;

/** Turns display frames into whole ticks, and the share of a tick left over for interpolation. */
export class Clock {
  /** The share of a tick that has passed since the last one was simulated. */
  alpha = 1;
  #last: number | undefined;

  /** Seconds since the previous frame. */
  frame(now: number): number {
    const seconds = Math.min((now - (this.#last ?? now)) / 1000, MAX_FRAME);
    this.#last = now;
    return seconds;
  }

  /** Shows the latest tick exactly, so that resuming does not step back. */
  showLatest(): void {
    this.alpha = 1;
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
