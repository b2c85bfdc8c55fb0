import type { Rgb } from "../lib/palette.js";
import type { Vec } from "../lib/vec.js";
import type { Call, Geometry, Gpu, Material, Stream } from "./gpu.js";
import { uniforms } from "./uniforms.js";

const SIZES = { from: 3, to: 3, paint: 4, style: 4 };
const STRIDE = 14;

export const GLSL_INSTANCE = "in vec3 position, from, to; in vec4 paint, style;";

/** One draw call of a batch. `strength` scales the marks' alpha. */
export type Pass = Call & { strength: number };

export const VISIBLE: Pass[] = [{ strength: 1 }];
/** Marks show faintly through whatever is in front of them. */
export const SHOWING_THROUGH: Pass[] = [{ strength: 0.38, where: "hidden" }, ...VISIBLE];
export const IN_FRONT: Pass[] = [{ strength: 1, where: "everywhere" }];

/** Any number of marks of one kind, in a fixed number of draw calls. Refilled for each view. */
export class Batch {
  readonly #marks: Stream = { data: new Float32Array(256 * STRIDE), sizes: SIZES, perInstance: true };
  readonly #geometry: Geometry;
  #length = 0;
  #eye: Vec = [0, 0, 0];

  constructor(
    corners: number[],
    indices: number[],
    readonly material: Material,
    readonly passes: Pass[],
  ) {
    const shape = { data: new Float32Array(corners), sizes: { position: 3 } };
    this.#geometry = { streams: [shape, this.#marks], indices: new Uint32Array(indices) };
  }

  begin(eye: Vec): void {
    this.#eye = eye;
    this.#length = 0;
  }

  /** Adds a mark, which `style` must then finish. */
  add(from: Vec, to: Vec, colour: Rgb, alpha: number): this {
    const at = this.#length;
    if (at === this.#marks.data.length) {
      const larger = new Float32Array(at * 2);
      larger.set(this.#marks.data);
      this.#marks.data = larger;
    }
    const { data } = this.#marks;
    for (let axis = 0; axis < 3; axis++) {
      data[at + axis] = from[axis]! - this.#eye[axis]!;
      data[at + 3 + axis] = to[axis]! - this.#eye[axis]!;
      data[at + 6 + axis] = colour[axis]!;
    }
    data[at + 9] = alpha;
    this.#length += STRIDE;
    return this;
  }

  /** Four numbers whose meaning is the material's. */
  style(x: number, y: number, z: number, w: number): void {
    const { data } = this.#marks;
    const at = this.#length - 4;
    data[at] = x;
    data[at + 1] = y;
    data[at + 2] = z;
    data[at + 3] = w;
  }

  draw(gpu: Gpu): void {
    if (this.#length === 0) return;
    gpu.refill(this.#marks, this.#length);
    gpu.use(this.material, uniforms);
    for (const { strength, closed, where } of this.passes) {
      gpu.set({ strength });
      gpu.draw(this.#geometry, { closed, where, instances: this.#length / STRIDE });
    }
  }
}
