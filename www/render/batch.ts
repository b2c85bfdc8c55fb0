import {
  type BufferGeometry, DynamicDrawUsage, GreaterDepth, Group, InstancedBufferGeometry, InstancedInterleavedBuffer,
  InterleavedBufferAttribute, Mesh, ShaderMaterial, type ShaderMaterialParameters,
} from "three";
import type { Rgb } from "../palette.js";
import type { Vec } from "../vec.js";
import { uniforms } from "./uniforms.js";

const LAYOUT = [["from", 3, 0], ["to", 3, 3], ["paint", 4, 6], ["style", 4, 10]] as const;
const STRIDE = 14;
/** How much of a mark shows through whatever is in front of it. */
const HIDDEN_STRENGTH = 0.38;

export const GLSL_INSTANCE = "attribute vec3 from, to; attribute vec4 paint, style;";

export type Style = readonly [number, number, number, number];

/** Any number of marks of one kind, in a fixed number of draw calls. Refilled for each view. */
export class Batch {
  readonly root = new Group();
  readonly #geometry = new InstancedBufferGeometry();
  #buffer = this.#allocate(new Float32Array(256 * STRIDE));
  #count = 0;
  #eye: Vec = [0, 0, 0];

  constructor(shape: BufferGeometry, material: ShaderMaterialParameters, order: number) {
    this.#geometry.setIndex(shape.index).setAttribute("position", shape.getAttribute("position"));
    const pass = (strength: number, extra: ShaderMaterialParameters) => {
      const parameters = { ...material, ...extra, uniforms: { ...uniforms, strength: { value: strength } } };
      const mesh = new Mesh(this.#geometry, new ShaderMaterial(parameters));
      mesh.frustumCulled = false;
      mesh.renderOrder = order;
      this.root.add(mesh);
    };
    if (material.transparent) pass(HIDDEN_STRENGTH, { depthFunc: GreaterDepth });
    pass(1, {});
  }

  #allocate(data: Float32Array): InstancedInterleavedBuffer {
    this.#geometry.dispose();
    const buffer = new InstancedInterleavedBuffer(data, STRIDE).setUsage(DynamicDrawUsage);
    for (const [name, size, offset] of LAYOUT) {
      this.#geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
    }
    return buffer;
  }

  begin(eye: Vec): void {
    this.#eye = eye;
    this.#count = 0;
  }

  add(from: Vec, to: Vec, colour: Rgb, alpha: number, style: Style): void {
    const at = this.#count++ * STRIDE;
    if (at === this.#buffer.array.length) {
      const larger = new Float32Array(at * 2);
      larger.set(this.#buffer.array);
      this.#buffer = this.#allocate(larger);
    }
    const data = this.#buffer.array;
    for (let axis = 0; axis < 3; axis++) {
      data[at + axis] = from[axis]! - this.#eye[axis]!;
      data[at + 3 + axis] = to[axis]! - this.#eye[axis]!;
    }
    data.set(colour, at + 6);
    data[at + 9] = alpha;
    data.set(style, at + 10);
  }

  end(): void {
    this.#geometry.instanceCount = this.#count;
    this.root.visible = this.#count > 0;
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, this.#count * STRIDE);
    this.#buffer.needsUpdate = true;
  }
}
