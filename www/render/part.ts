import type { ShapeMesh } from "../engine/index.js";
import { add, type Axes, sub, type Vec } from "../lib/vec.js";
import { creases } from "./creases.js";
import type { Geometry, Gpu, Stream } from "./gpu.js";

/** Degrees between two faces for their edge to be drawn. Terrain is curved, so it needs more. */
const CREASE = { solid: 8, mesh: 28 };
/** Centimetres. A shape this wide both ways is painted as ground, so that the tops of other things stand out from it. */
const GROUND_WIDTH = 2000;
/** Milliseconds of looking for creases before the page gets its turn. */
const SLICE = 8;

/** A shape, and where it lies within a part. */
export interface Member {
  shape: ShapeMesh;
  axes: Axes;
  offset: Vec;
}

/** Writes a member's vertices, and tells whether it is wide enough to be the ground. */
function place({ shape: { positions }, axes: [u, v, w], offset }: Member, into: Float32Array): boolean {
  let narrowest = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const a = u[axis]!,
      b = v[axis]!,
      c = w[axis]!,
      shift = offset[axis]!;
    let least = Infinity,
      most = -Infinity;
    for (let at = 0; at < positions.length; at += 3) {
      const value = positions[at]! * a + positions[at + 1]! * b + positions[at + 2]! * c + shift;
      into[at + axis] = value;
      if (value < least) least = value;
      if (value > most) most = value;
    }
    if (axis < 2) narrowest = Math.min(narrowest, most - least);
  }
  return narrowest >= GROUND_WIDTH;
}

function appendShifted(into: Uint32Array, at: number, indices: Uint32Array, base: number): number {
  for (let each = 0; each < indices.length; each++) into[at + each] = indices[each]! + base;
  return at + indices.length;
}

/** One list of indices for all members, from a list for each. */
function joined(members: Member[], lists: Uint32Array[]): Uint32Array {
  if (lists.length === 1) return lists[0]!;
  const all = new Uint32Array(lists.reduce((sum, list) => sum + list.length, 0));
  let [at, base] = [0, 0];
  members.forEach(({ shape }, index) => {
    at = appendShifted(all, at, lists[index]!, base);
    base += shape.positions.length / 3;
  });
  return all;
}

const isRound = ({ kind }: ShapeMesh): boolean => kind === "sphere" || kind === "capsule";

function streamsOf(members: Member[]): Stream[] {
  const length = members.reduce((sum, { shape }) => sum + shape.positions.length, 0);
  const [alone, rounded] = [members.length === 1, members.some(({ shape }) => isRound(shape))];
  const positions = new Float32Array(length);
  // Zero means flat: the shader then takes the face's own normal.
  const normals = new Float32Array(rounded ? length : 3);
  // The shape's limits on the walkable slope, and whether it is the ground.
  const surfaces = new Float32Array(alone ? 3 : length);
  let start = 0;
  for (const member of members) {
    const { shape, offset, axes } = member;
    const end = start + shape.positions.length;
    const traits = [...shape.walkable_z_limits, Number(place(member, positions.subarray(start, end)))];
    for (let at = start; at < Math.min(end, surfaces.length); at += 3) surfaces.set(traits, at);
    // A round shape's first vertex is its top. What that has over its radius is half of a capsule's axis.
    const half = isRound(shape)
      ? shape.positions[2]! - Math.max(...shape.positions.filter((_, at) => at % 3 === 0))
      : 0;
    for (let at = start; isRound(shape) && at < end; at += 3) {
      const center = add(offset, axes[2], half * Math.sign(shape.positions[at - start + 2]!));
      const arm = sub([positions[at]!, positions[at + 1]!, positions[at + 2]!], center);
      normals.set(
        arm.map((value) => value / Math.hypot(...arm)),
        at,
      );
    }
    start = end;
  }
  return [
    { data: positions, sizes: { position: 3 } },
    { data: normals, sizes: { normal: 3 }, perInstance: !rounded },
    { data: surfaces, sizes: { surface: 3 }, perInstance: alone },
  ];
}

function* edgesOf(members: Member[]): Generator<void, Uint32Array> {
  const lists: Uint32Array[] = [];
  for (const { shape } of members) {
    const { kind, positions, indices } = shape;
    lists.push(
      isRound(shape)
        ? new Uint32Array()
        : yield* creases(positions, indices, kind === "mesh" ? CREASE.mesh : CREASE.solid),
    );
  }
  return joined(members, lists);
}

/** Some shapes that are drawn in one call. */
export class Part {
  readonly faces: Geometry;
  /** A large mesh gets its edges a moment after its faces. */
  edges: Geometry | undefined;
  readonly closed: boolean;
  /** How many levels hold it. */
  users = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Without `onEdges` to call when they are found, it finds the edges at once. */
  constructor(members: Member[], onEdges?: () => void) {
    const streams = streamsOf(members);
    this.faces = {
      streams,
      indices: joined(
        members,
        members.map(({ shape }) => shape.indices),
      ),
    };
    this.closed = members.every(({ shape }) => shape.kind !== "mesh");
    const search = edgesOf(members);
    const work = (milliseconds: number) => {
      for (const until = performance.now() + milliseconds; performance.now() < until;) {
        const step = search.next();
        if (!step.done) continue;
        this.edges = { streams, indices: step.value };
        onEdges?.();
        return;
      }
      this.#timer = setTimeout(work, 0, SLICE);
    };
    work(onEdges ? 0 : Infinity);
  }

  free(gpu: Gpu): void {
    clearTimeout(this.#timer);
    gpu.freeGeometry(this.faces);
    if (this.edges) gpu.freeGeometry(this.edges);
  }
}
