import { Quaternion, Vector3 } from "three";
import type { ShapeMesh, ShapePose } from "../engine.js";
import { sub, type Vec } from "../vec.js";

/** Centimetres along the cut and up, from its origin. */
export type Point = readonly [along: number, up: number];

/** An upright plane, and how far around its origin the level matters. */
export interface Cut {
  origin: Vec;
  along: Vec;
  reach: number;
}

export interface Profile {
  /** A solid's segments close into a convex outline. A mesh is only a skin. */
  solid: boolean;
  segments: [Point, Point][];
}

/** Triangles under one bounding box, so that a large mesh is not searched in full on every frame. */
const BLOCK = 64;

const blockBounds = new WeakMap<ShapeMesh, Float64Array>();

function boundsOf(shape: ShapeMesh): Float64Array {
  const known = blockBounds.get(shape);
  if (known) return known;
  const { indices, positions } = shape;
  const bounds = new Float64Array(Math.ceil(indices.length / 3 / BLOCK) * 6).map((_, at) => (at % 6 < 3 ? Infinity : -Infinity));
  indices.forEach((vertex, corner) => {
    const block = Math.floor(corner / 3 / BLOCK) * 6;
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[vertex * 3 + axis]!;
      bounds[block + axis] = Math.min(bounds[block + axis]!, value);
      bounds[block + 3 + axis] = Math.max(bounds[block + 3 + axis]!, value);
    }
  });
  blockBounds.set(shape, bounds);
  return bounds;
}

const corners = [new Vector3(), new Vector3(), new Vector3()];

function sliceShape(shape: ShapeMesh, pose: Pick<ShapePose, "position" | "rotation">, cut: Cut): Profile["segments"] {
  // The plane goes into the shape's space, which is cheaper than the other way round.
  const inverse = new Quaternion(...pose.rotation).invert();
  const local = (vector: Vec) => new Vector3(...vector).applyQuaternion(inverse);
  const origin = local(sub(cut.origin, pose.position));
  const bounds = boundsOf(shape);
  const near: number[] = [];
  for (let block = 0; block < bounds.length / 6; block++) {
    const outside = (axis: number, value: number) =>
      value < bounds[block * 6 + axis]! - cut.reach || value > bounds[block * 6 + 3 + axis]! + cut.reach;
    if (!outside(0, origin.x) && !outside(1, origin.y) && !outside(2, origin.z)) near.push(block);
  }
  if (near.length === 0) return [];

  const [along, up, across] = [local(cut.along), local([0, 0, 1]), local([-cut.along[1], cut.along[0], 0])];
  const { indices, positions } = shape;
  // A solid needs its whole outline to be filled.
  const runs = shape.kind === "mesh" ? near.map((block) => [block * BLOCK * 3, (block + 1) * BLOCK * 3]) : [[0, Infinity]];
  const segments: Profile["segments"] = [];
  for (const [first, end] of runs) {
    for (let at = first!; at < Math.min(end!, indices.length); at += 3) {
      const sides = corners.map((corner, each) => corner.fromArray(positions, indices[at + each]! * 3).sub(origin).dot(across));
      const crossings: Point[] = [];
      for (let from = 0; from < 3; from++) {
        const to = (from + 1) % 3;
        if (sides[from]! < 0 === sides[to]! < 0) continue;
        const point = corners[from]!.clone().lerp(corners[to]!, sides[from]! / (sides[from]! - sides[to]!));
        crossings.push([point.dot(along), point.dot(up)]);
      }
      if (crossings.length === 2) segments.push(crossings as [Point, Point]);
    }
  }
  return segments;
}

/** Where the level meets the plane. `poses` places the moving shapes. */
export function slice(shapes: ShapeMesh[], poses: ShapePose[], cut: Cut): Profile[] {
  const moved = new Map(poses.map((pose) => [pose.shape, pose]));
  return shapes
    .map((shape, index) => ({ solid: shape.kind !== "mesh", segments: sliceShape(shape, moved.get(index) ?? shape, cut) }))
    .filter((profile) => profile.segments.length > 0);
}

/** A solid's corners, in order around it. */
export function outline({ segments }: Profile): Point[] {
  const points = segments.flat();
  const mean = (axis: 0 | 1) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const [x, y] = [mean(0), mean(1)];
  return points.toSorted((a, b) => Math.atan2(a[1] - y, a[0] - x) - Math.atan2(b[1] - y, b[0] - x));
}
