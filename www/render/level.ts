import type { ShapeMesh, ShapePose } from "../engine/index.js";
import { type Axes, axesOf, sub, toWorld, type Vec } from "../lib/vec.js";
import type { Material } from "./gpu.js";
import { type Member, Part } from "./part.js";
import type { Surface } from "./surface.js";
import { uniforms } from "./uniforms.js";

/** Centimetres. Still shapes in one cell can share an origin near enough for single precision. */
const CELL = 20_000;
/** The most that is merged into one part, all of which is uploaded again when one of its shapes changes. */
const MERGED = { shapes: 48, triangles: 16_000 };
/** A shape with more triangles is a part by itself, so moving it uploads nothing. */
const LARGE = 2000;
/** This many new triangles have their edges in the first picture. The rest get them between frames. */
const PROMPT_TRIANGLES = 20_000;
const UNTURNED = axesOf([0, 0, 0, 1]);

/** Parts by what is in them. A level that changes keeps most of its parts, and elements with the same level share all. */
const parts = new Map<string, Part>();

/** A 64-bit digest of what a shape looks like, wherever it stands. */
function digest({ kind, walkable_z_limits, positions, indices }: ShapeMesh): string {
  let a = positions.length,
    b = indices.length;
  for (const { buffer, byteOffset, byteLength } of [positions, indices]) {
    const words = new Int32Array(buffer, byteOffset, byteLength / 4);
    for (let at = 0; at < words.length; at++) {
      a = Math.imul(a ^ words[at]!, 0x9e3779b1);
      a ^= a >>> 15;
      b = Math.imul(b ^ a, 0x85ebca6b);
      b ^= b >>> 13;
    }
  }
  return `${kind} ${walkable_z_limits} ${a} ${b}`;
}

/** A mesh's points may lie far from its pose, so its first vertex says where it really is. */
function cellOf({ positions: [x = 0, y = 0, z = 0] }: ShapeMesh, axes: Axes, position: Vec): Vec {
  const [a, b, c] = toWorld(axes, [x, y, z], position).map((value) => Math.round(value / CELL) * CELL);
  return [a!, b!, c!];
}

/** What goes into a part, and where the part stands. `pivot` is its own origin, in the space of that pose. */
interface Plan {
  members: Member[];
  key: string;
  triangles: number;
  axes: Axes;
  position: Vec;
  pivot: Vec;
  /** The index of its shape, if that moves. */
  moving?: number;
}

function plan(shapes: ShapeMesh[]): Plan[] {
  const plans: Plan[] = [];
  const filling = new Map<string, Plan>();
  shapes.forEach((shape, index) => {
    const [axes, triangles, { position }] = [axesOf(shape.rotation), shape.indices.length / 3, shape];
    if (shape.moving || triangles > LARGE) {
      const pivot = cellOf(shape, UNTURNED, [0, 0, 0]);
      const members = [{ shape, axes: UNTURNED, offset: sub([0, 0, 0], pivot) }];
      plans.push({
        members,
        key: digest(shape),
        triangles,
        axes,
        position,
        pivot,
        moving: shape.moving ? index : undefined,
      });
      return;
    }
    const cell = cellOf(shape, axes, position);
    // Solids are kept apart from meshes, whose far sides cannot be culled.
    const family = `${cell} ${shape.kind === "mesh"}`;
    let group = filling.get(family);
    if (!group || group.members.length === MERGED.shapes || group.triangles + triangles > MERGED.triangles) {
      group = { members: [], key: family, triangles: 0, axes: UNTURNED, position: cell, pivot: [0, 0, 0] };
      filling.set(family, group);
      plans.push(group);
    }
    group.members.push({ shape, axes, offset: sub(position, cell) });
    group.key += `;${digest(shape)} ${position} ${shape.rotation}`;
    group.triangles += triangles;
  });
  return plans;
}

const placing = { model: new Float32Array(16).fill(1, 15) };

/** A level as the GPU holds it. */
export class LevelModel {
  /** Equal for levels whose still shapes are the same. */
  readonly stillKey: string;
  readonly #placed: (Plan & { part: Part })[];

  constructor(
    readonly surface: Surface,
    readonly shapes: ShapeMesh[],
  ) {
    let built = 0;
    this.#placed = plan(shapes).map((each) => {
      const part =
        parts.get(each.key) ??
        new Part(each.members, (built += each.triangles) > PROMPT_TRIANGLES ? () => surface.redrawAll() : undefined);
      parts.set(each.key, part);
      part.users++;
      return { ...each, part };
    });
    this.stillKey = this.#placed
      .map(({ key, position, axes, moving }) => (moving === undefined ? `${key} ${position} ${axes}` : ""))
      .join();
  }

  /** Draws relative to `eye`. `poses` places the moving shapes, which are left out without it. */
  draw(what: "faces" | "edges" | "both sides", material: Material, eye: Vec, poses?: Map<number, ShapePose>): void {
    const { gpu } = this.surface;
    const lines = what === "edges";
    gpu.use(material, uniforms);
    for (const { part, moving, pivot, position, axes } of this.#placed) {
      const pose = moving === undefined ? undefined : poses?.get(moving);
      const geometry = lines ? part.edges : part.faces;
      if (!geometry || (moving !== undefined && !poses)) continue;
      const turned = pose ? axesOf(pose.rotation) : axes;
      for (let axis = 0; axis < 3; axis++) placing.model.set(turned[axis]!, axis * 4);
      placing.model.set(toWorld(turned, pivot, sub(pose?.position ?? position, eye)), 12);
      gpu.set(placing);
      gpu.draw(geometry, { lines, closed: part.closed && what === "faces" });
    }
  }

  /** Frees the parts that no other level holds. */
  release(): void {
    for (const { key, part } of this.#placed.splice(0)) {
      if (--part.users > 0) continue;
      part.free(this.surface.gpu);
      parts.delete(key);
    }
  }
}
