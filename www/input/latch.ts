/** A button that is read once a tick, and never loses a press that falls between two readings. */
export class Latch {
  #down = false;
  #pressed = false;
  #reported = false;

  set(down: boolean): void {
    if (down && !this.#down) this.#pressed = true;
    this.#down = down;
  }

  read(): boolean {
    if (!this.#pressed) this.#reported = this.#down;
    // A new press has to be seen as a release first, or it would pass for the old one.
    else if (this.#reported) this.#reported = false;
    else [this.#reported, this.#pressed] = [true, false];
    return this.#reported;
  }
}

/** What a player asks for in one tick. */
export interface Intent {
  forward: number;
  right: number;
  jump: boolean;
  crouch: boolean;
  sprint: boolean;
}
