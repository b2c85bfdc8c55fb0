import type { Purpose } from "../engine/index.js";
import type { Tone } from "../lib/palette.js";

const TONES: Partial<Record<Purpose, Tone>> = {
  move: "move",
  ramp: "move",
  slide: "slide",
  two_wall: "slide",
  step_up: "step",
  step_forward: "step",
  step_down: "step",
  floor: "floor",
  floor_retry: "floor",
  perch: "perch",
  custom: "authored",
};

/** The colour of a query. Housekeeping, such as height adjustment, is grey. */
export const toneOf = (purpose: Purpose): Tone => TONES[purpose] ?? "muted";
