// What lies under the pointer.
import type { CharacterPicture, ShapeMesh, ViewPicture } from "../../engine/index.js";
import type { Run } from "../../state/run.js";
import { BLOCK, blockBounds } from "../../render/bounds.js";
import type { Ray } from "../../render/lens.js";
import { add, axesOf, clamp, cross, distance, dot, raise, sub, toLocal, toWorld, type Vec } from "../../lib/vec.js";
import type { Item, Target } from "./editor.js";

export interface Pick {
  target: Target;
  /** Centimetres along the ray. */
  depth: number;
}

export interface SurfacePick extends Pick {
  point: Vec;
  /** Toward the ray's origin. */
  normal: Vec;
  /** Of the triangle struck. */
  corners: Vec[];
}

/** How far along a ray it enters a box: below zero from inside, and undefined for a miss. */
function enterBox({ origin, direction }: Ray, bounds: ArrayLike<number>, at = 0): number | undefined {
  let near = -Infinity,
    far = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const a = (bounds[at + axis]! - origin[axis]!) / direction[axis]!,
      b = (bounds[at + 3 + axis]! - origin[axis]!) / direction[axis]!;
    // Along a face these are NaN, which leaves the span as it was.
    if (Math.min(a, b) > near) near = Math.min(a, b);
    if (Math.max(a, b) < far) far = Math.max(a, b);
  }
  return near <= far && far >= 0 ? near : undefined;
}

function meetTriangle({ origin, direction }: Ray, a: Vec, b: Vec, c: Vec): number | undefined {
  const [ab, ac, from] = [sub(b, a), sub(c, a), sub(origin, a)];
  const [p, q] = [cross(direction, ac), cross(from, ab)];
  const scale = 1 / dot(ab, p);
  const [u, v, depth] = [dot(from, p) * scale, dot(direction, q) * scale, dot(ac, q) * scale];
  return u >= 0 && v >= 0 && u + v <= 1 && depth > 0 ? depth : undefined;
}

/** The nearest triangle, for a ray in the shape's space. */
function meetShape(ray: Ray, shape: ShapeMesh): { depth: number; corners: Vec[] } | undefined {
  const [{ positions, indices }, bounds] = [shape, blockBounds(shape)];
  const vertex = (corner: number): Vec => [
    positions[indices[corner]! * 3]!,
    positions[indices[corner]! * 3 + 1]!,
    positions[indices[corner]! * 3 + 2]!,
  ];
  let best: { depth: number; corners: Vec[] } | undefined;
  for (let block = 0; block < bounds.length / 6; block++) {
    if ((enterBox(ray, bounds, block * 6) ?? Infinity) >= (best?.depth ?? Infinity)) continue;
    for (let at = block * BLOCK * 3; at < Math.min((block + 1) * BLOCK * 3, indices.length); at += 3) {
      const corners: [Vec, Vec, Vec] = [vertex(at), vertex(at + 1), vertex(at + 2)];
      const depth = meetTriangle(ray, ...corners) ?? Infinity;
      if (depth < (best?.depth ?? Infinity)) best = { depth, corners };
    }
  }
  return best;
}

const nearestFirst = <T extends Pick>(picks: T[]): T[] => picks.toSorted((a, b) => a.depth - b.depth);

/** Each shape that a ray meets, nearest first. Without `world`, moving shapes are where they start. */
export function pickSurfaces(run: Run, ray: Ray, world?: ViewPicture): SurfacePick[] {
  const moved = new Map(world?.shapes.map((pose) => [pose.shape, pose]));
  return nearestFirst(
    run.shapes.flatMap((shape, index): SurfacePick[] => {
      const { position, rotation } = moved.get(index) ?? shape;
      const axes = axesOf(rotation);
      const hit = meetShape(
        { origin: toLocal(axes, sub(ray.origin, position)), direction: toLocal(axes, ray.direction) },
        shape,
      );
      if (!hit) return [];
      const [a, b, c] = hit.corners.map((corner) => toWorld(axes, corner, position)) as [Vec, Vec, Vec];
      const across = cross(sub(b, a), sub(c, a));
      const normal = add([0, 0, 0], across, -Math.sign(dot(across, ray.direction)) / Math.hypot(...across));
      return [
        {
          target: { list: "shapes", index },
          depth: hit.depth,
          point: add(ray.origin, ray.direction, hit.depth),
          normal,
          corners: [a, b, c],
        },
      ];
    }),
  );
}

/** Near enough for pointing: how far along the ray the capsule's near side is. */
export function meetCapsule(
  ray: Ray,
  centre: Vec,
  { radius, half_height }: CharacterPicture["capsule"],
): number | undefined {
  const [from, { direction }, reach] = [sub(ray.origin, centre), ray, half_height - radius];
  const height = (from[2] - dot(from, direction) * direction[2]) / (1 - direction[2] ** 2);
  const core = raise(centre, clamp(height || 0, -reach, reach));
  const depth = dot(sub(core, ray.origin), direction);
  return depth > 0 && distance(add(ray.origin, direction, depth), core) <= radius ? depth - radius : undefined;
}

export const capsuleOf = ({ size }: Item): CharacterPicture["capsule"] => ({
  radius: size[0] / 2,
  half_height: size[2] / 2,
});

/** Every item that a ray meets, nearest first. A character can be picked where it is, or where it spawns. */
export function pickItems(run: Run, items: Item[], ray: Ray, world: ViewPicture): Pick[] {
  const others = items.flatMap((item): Pick[] => {
    const { target, position, size } = item;
    const now = world.characters[target.index];
    const depth =
      target.list === "volumes"
        ? enterBox(ray, [...add(position, size, -0.5), ...add(position, size, 0.5)])
        : target.list === "characters"
          ? (meetCapsule(ray, position, capsuleOf(item)) ?? (now && meetCapsule(ray, now.position, now.capsule)))
          : undefined;
    return depth !== undefined && depth > 0 ? [{ target, depth }] : [];
  });
  return nearestFirst([...others, ...pickSurfaces(run, ray, world)]);
}
