// What a camera hands to a renderer.
import type { Vec } from "./vec.js";

/** CSS pixels from the top left of the stage. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Shot {
  focus: Vec;
  yaw: number;
  /** Degrees below the horizon. */
  pitch: number;
  distance: number;
  /** Degrees across the viewport's height, or its width where that is tighter. */
  fov: number;
}

/** A viewport narrower than this share of its height widens the view to keep the subject in. */
export const MIN_ASPECT = 0.85;
