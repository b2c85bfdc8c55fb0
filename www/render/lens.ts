import { BackSide, Matrix4 } from "three";
import { add, dot, heading, RADIANS, sub, type Vec } from "../vec.js";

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

/** The change of handedness below mirrors the winding, so the outside of a solid is WebGL's back side. */
export const OUTSIDE = BackSide;

/** Clip planes, as multiples of the distance to the focus, so that depth precision follows the zoom. */
const NEAR = 0.05;
const FAR = 200;
/** A viewport narrower than this share of its height widens the view to keep the subject in. */
const MIN_ASPECT = 0.85;

/**
 * A shot seen through one viewport. The GPU only ever gets positions relative to `eye`, since single
 * precision is too coarse 20 km out.
 */
export class Lens {
  readonly eye: Vec;
  readonly right: Vec;
  readonly viewProjection: Matrix4;
  readonly #forward: Vec;
  readonly #up: Vec;
  /** Pixels that one centimetre covers at a depth of one centimetre. */
  readonly #focal: number;

  constructor(readonly shot: Shot, readonly rect: Rect) {
    const level = heading(shot.yaw);
    const [sin, cos] = [Math.sin(shot.pitch * RADIANS), Math.cos(shot.pitch * RADIANS)];
    this.#forward = [level[0] * cos, level[1] * cos, -sin];
    this.#up = [level[0] * sin, level[1] * sin, cos];
    this.right = heading(shot.yaw + 90);
    this.eye = add(shot.focus, this.#forward, -shot.distance);
    this.#focal = Math.min(rect.height, rect.width / MIN_ASPECT) / 2 / Math.tan((shot.fov * RADIANS) / 2);

    const near = shot.distance * NEAR;
    const [x, y] = [(near * rect.width) / 2 / this.#focal, (near * rect.height) / 2 / this.#focal];
    const [f, r, u] = [this.#forward, this.right, this.#up];
    // This is the one place where left-handed Unreal space becomes WebGL's right-handed eye space.
    const view = new Matrix4().set(...r, 0, ...u, 0, -f[0], -f[1], -f[2], 0, 0, 0, 0, 1);
    this.viewProjection = new Matrix4().makePerspective(-x, x, y, -y, near, shot.distance * FAR).multiply(view);
  }

  /** A point on the stage, with the pixels per centimetre there. Undefined behind the camera. */
  project(point: Vec): { x: number; y: number; scale: number } | undefined {
    const offset = sub(point, this.eye);
    const depth = dot(offset, this.#forward);
    if (depth < this.shot.distance * NEAR) return undefined;
    const scale = this.#focal / depth;
    return {
      x: this.rect.x + this.rect.width / 2 + dot(offset, this.right) * scale,
      y: this.rect.y + this.rect.height / 2 - dot(offset, this.#up) * scale,
      scale,
    };
  }
}
