/** Denser screens cost fill rate and look no sharper. */
const MAX_PIXEL_RATIO = 2;

export const pixelRatio = (): number => Math.min(devicePixelRatio, MAX_PIXEL_RATIO);

/** From best to cheapest. `slow` is the frame time, in seconds, at which a tier gives way to the next. */
const TIERS = [
  { maxRatio: MAX_PIXEL_RATIO, shadowTaps: 4, slow: 0.045 },
  { maxRatio: 1, shadowTaps: 1, slow: 0.15 },
  { maxRatio: 0.75, shadowTaps: 0, slow: Infinity },
];
export type Quality = (typeof TIERS)[number];
export const BEST_QUALITY: Quality = TIERS[0]!;

/** Seconds. A frame this quick has room for the next better tier. */
const QUICK = 0.02;
/** Frames in a row before a change: a few, so that one hitch is forgiven; many, so that it does not flicker. */
const PATIENCE = { down: 5, up: 600 };

/** Trades sharpness for frame rate while playing on a slow GPU. Labels are always drawn sharp. */
export class Governor {
  #tier = 0;
  #slow = 0;
  #quick = 0;

  /** Takes the last frame's length, and gives the quality for this one. */
  after(seconds: number): Quality {
    if (seconds > 0) {
      this.#slow = seconds > TIERS[this.#tier]!.slow ? this.#slow + 1 : 0;
      this.#quick = seconds < QUICK ? this.#quick + 1 : 0;
    }
    const change = this.#slow >= PATIENCE.down ? 1 : this.#quick >= PATIENCE.up && this.#tier > 0 ? -1 : 0;
    if (change !== 0) [this.#tier, this.#slow, this.#quick] = [this.#tier + change, 0, 0];
    return TIERS[this.#tier]!;
  }
}
