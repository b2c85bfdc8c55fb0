import type { ShapeMesh } from "../engine/index.js";

/** Triangles under one bounding box, so that a large mesh is not searched in full on every frame. */
export const BLOCK = 64;

const known = new WeakMap<ShapeMesh, Float64Array>();

/** Six numbers for each block of a shape's triangles: its least corner and its greatest, in the shape's space. */
export function blockBounds(shape: ShapeMesh): Float64Array {
  let bounds = known.get(shape);
  if (bounds) return bounds;
  const { indices, positions } = shape;
  bounds = new Float64Array(Math.ceil(indices.length / 3 / BLOCK) * 6);
  for (let block = 0; block < bounds.length / 6; block++) {
    const end = Math.min((block + 1) * BLOCK * 3, indices.length);
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity,
        most = -Infinity;
      for (let corner = block * BLOCK * 3; corner < end; corner++) {
        const value = positions[indices[corner]! * 3 + axis]!;
        if (value < least) least = value;
        if (value > most) most = value;
      }
      bounds[block * 6 + axis] = least;
      bounds[block * 6 + 3 + axis] = most;
    }
  }
  known.set(shape, bounds);
  return bounds;
}
