import { MIN_ASPECT, type Rect, type Shot } from "../lib/shot.js";
import { add, dot, heading, RADIANS, sub, type Vec } from "../lib/vec.js";

export type { Rect, Shot };

export interface Ray {
  origin: Vec;
  /** Of unit length. */
  direction: Vec;
}

/** Where a ray meets the plane through `point`. Undefined if it runs along the plane, or away from it. */
export function meetPlane({ origin, direction }: Ray, point: Vec, normal: Vec): Vec | undefined {
  const along = dot(sub(point, origin), normal) / dot(direction, normal);
  return along > 0 && along < Infinity ? add(origin, direction, along) : undefined;
}

/** Clip planes, as multiples of the distance to the focus, so that depth precision follows the zoom. */
const NEAR = 0.05;
const FAR = 200;

/**
 * A shot seen through one viewport. The GPU only ever gets positions relative to `eye`, since single
 * precision is too coarse 20 km out.
 */
export class Lens {
  readonly eye: Vec;
  readonly right: Vec;
  readonly viewProjection: number[];
  readonly #forward: Vec;
  readonly #up: Vec;
  /** Pixels that one centimetre covers at a depth of one centimetre. */
  readonly #focal: number;

  constructor(
    readonly shot: Shot,
    readonly rect: Rect,
  ) {
    const level = heading(shot.yaw);
    const [sin, cos] = [Math.sin(shot.pitch * RADIANS), Math.cos(shot.pitch * RADIANS)];
    this.#forward = [level[0] * cos, level[1] * cos, -sin];
    this.#up = [level[0] * sin, level[1] * sin, cos];
    this.right = heading(shot.yaw + 90);
    this.eye = add(shot.focus, this.#forward, -shot.distance);
    this.#focal = Math.min(rect.height, rect.width / MIN_ASPECT) / 2 / Math.tan((shot.fov * RADIANS) / 2);

    const [near, far] = [shot.distance * NEAR, shot.distance * FAR];
    const [x, y, z] = [(2 * this.#focal) / rect.width, (2 * this.#focal) / rect.height, (far + near) / (far - near)];
    // This is the one place where left-handed Unreal space becomes WebGL's.
    const column = (axis: 0 | 1 | 2) => [
      this.right[axis] * x,
      this.#up[axis] * y,
      this.#forward[axis] * z,
      this.#forward[axis],
    ];
    this.viewProjection = [...column(0), ...column(1), ...column(2), 0, 0, -near * (z + 1), 0];
  }

  /** The line of sight through a point on the stage: the inverse of `project`. */
  ray(x: number, y: number): Ray {
    const { rect } = this;
    const [across, up] = [(x - rect.x - rect.width / 2) / this.#focal, (rect.y + rect.height / 2 - y) / this.#focal];
    const toward = add(add(this.#forward, this.right, across), this.#up, up);
    return { origin: this.eye, direction: add([0, 0, 0], toward, 1 / Math.hypot(...toward)) };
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
