import type { ShapeMesh, ShapePose } from "../../engine/index.js";
import { BLOCK, blockBounds } from "../../render/bounds.js";
import { add, axesOf, dot, sub, toLocal, type Vec } from "../../lib/vec.js";

/** Centimetres along the cut and up, from its origin. */
export type Point = readonly [along: number, up: number];

/** An upright plane, and how far around its origin the level matters. */
export interface Cut {
  origin: Vec;
  along: Vec;
  reach: number;
}

export interface Profile {
  /** A solid's segments run the same way round it, and close into outlines. A mesh is only a skin. */
  solid: boolean;
  segments: [Point, Point][];
}

/** The blocks of a shape that come within `reach` of a point in its space. */
function blocksNear(shape: ShapeMesh, point: Vec, reach: number): number[] {
  const bounds = blockBounds(shape);
  const near: number[] = [];
  for (let at = 0; at < bounds.length; at += 6) {
    let axis = 0;
    while (axis < 3 && point[axis]! >= bounds[at + axis]! - reach && point[axis]! <= bounds[at + 3 + axis]! + reach)
      axis++;
    if (axis === 3) near.push(at / 6);
  }
  return near;
}

function sliceShape(shape: ShapeMesh, pose: Pick<ShapePose, "position" | "rotation">, cut: Cut): Profile["segments"] {
  // The plane goes into the shape's space, which is cheaper than the other way round.
  const axes = axesOf(pose.rotation);
  const origin = toLocal(axes, sub(cut.origin, pose.position));
  const near = blocksNear(shape, origin, cut.reach);
  if (near.length === 0) return [];

  const [along, up, across] = [
    toLocal(axes, cut.along),
    toLocal(axes, [0, 0, 1]),
    toLocal(axes, [-cut.along[1], cut.along[0], 0]),
  ];
  const { indices, positions } = shape;
  const coordinate = (corner: number, axis: 0 | 1 | 2) => positions[indices[corner]! * 3 + axis]! - origin[axis];
  const side = (corner: number) =>
    coordinate(corner, 0) * across[0] + coordinate(corner, 1) * across[1] + coordinate(corner, 2) * across[2];
  const vertex = (corner: number): Vec => [coordinate(corner, 0), coordinate(corner, 1), coordinate(corner, 2)];
  /** Where a triangle's rim passes into the back of the plane, or out of it. */
  const crossing = (triangle: number, outward: boolean): Point => {
    const edge = [0, 1, 2].find(
      (each) => side(triangle + each) < 0 === outward && side(triangle + ((each + 1) % 3)) < 0 !== outward,
    )!;
    const [from, to] = [triangle + edge, triangle + ((edge + 1) % 3)];
    const point = add(vertex(from), sub(vertex(to), vertex(from)), side(from) / (side(from) - side(to)));
    return [dot(point, along), dot(point, up)];
  };
  // A solid needs its whole outline to be filled.
  const runs =
    shape.kind === "mesh" ? near.map((block) => [block * BLOCK * 3, (block + 1) * BLOCK * 3]) : [[0, Infinity]];
  const segments: Profile["segments"] = [];
  for (const [first, end] of runs) {
    for (let at = first!; at < Math.min(end!, indices.length); at += 3) {
      const behind = side(at) < 0;
      if (side(at + 1) < 0 === behind && side(at + 2) < 0 === behind) continue;
      segments.push([crossing(at, true), crossing(at, false)]);
    }
  }
  return segments;
}

/** Where the level meets the plane. `poses` places the moving shapes. */
export function slice(shapes: ShapeMesh[], poses: ShapePose[], cut: Cut): Profile[] {
  const moved = new Map(poses.map((pose) => [pose.shape, pose]));
  return shapes
    .map((shape, index) => ({
      solid: shape.kind !== "mesh",
      segments: sliceShape(shape, moved.get(index) ?? shape, cut),
    }))
    .filter((profile) => profile.segments.length > 0);
}

/** Centimetres. Ends this close are one corner. */
const JOINED = 1e-6;

/** A solid's corners, in order around each piece of it. Stairs are not convex, so the segments are chained end to end. */
export function outlines({ segments }: Profile): Point[][] {
  const meets = (a: Point, b: Point) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) < JOINED;
  const left = segments.filter(([from, to]) => !meets(from, to));
  const loops: Point[][] = [];
  while (left.length > 0) {
    const end = loops.at(-1)?.at(-1);
    const next = end ? left.findIndex(([from]) => meets(from, end)) : -1;
    if (next < 0) loops.push([...left.pop()!]);
    else loops.at(-1)!.push(left.splice(next, 1)[0]![1]);
  }
  return loops;
}
