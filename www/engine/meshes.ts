// Takes a scenario's meshes round JSON text, in which half a million triangles would take a second.
import { isTyped, stringify, type Typed } from "./json.js";

type Fields = Record<string, unknown>;

/** One shape's `vertices` and `triangles`, as flat lists. */
export type Mesh = [shape: number, vertices: Float64Array, triangles: Uint32Array];

function flattened(list: unknown): ArrayLike<unknown> | undefined {
  if (isTyped(list)) return list.length % 3 === 0 ? list : undefined;
  if (!Array.isArray(list)) return undefined;
  const flat = new Float64Array(3 * list.length);
  for (let index = 0; index < list.length; index++) {
    const triple: unknown = list[index];
    if (!Array.isArray(triple) || triple.length !== 3) return undefined;
    for (let axis = 0; axis < 3; axis++) flat[3 * index + axis] = typeof triple[axis] === "number" ? triple[axis] : NaN;
  }
  return flat;
}

function asVertices(list: unknown): Float64Array | undefined {
  const flat = flattened(list);
  if (!flat) return undefined;
  for (let index = 0; index < flat.length; index++) if (!Number.isFinite(flat[index])) return undefined;
  return flat instanceof Float64Array ? flat : new Float64Array(flat as Typed);
}

function asTriangles(list: unknown): Uint32Array | undefined {
  const flat = flattened(list);
  if (!flat || flat instanceof Uint32Array) return flat;
  for (let index = 0; index < flat.length; index++) if (flat[index] !== Number(flat[index]) >>> 0) return undefined;
  return new Uint32Array(flat as Typed);
}

/** The text, with empty lists in place of the meshes. A malformed mesh stays in it, for the reader to refuse. */
export function split(scenario: object, name?: string): [text: string, meshes: Mesh[]] {
  const level = (scenario as { level?: Fields | null }).level,
    meshes: Mesh[] = [];
  if (!Array.isArray(level?.shapes) || "toJSON" in scenario || "toJSON" in level)
    return [stringify(scenario, name), meshes];
  const shapes = level.shapes.map((shape: Fields | null, index) => {
    const vertices = asVertices(shape?.vertices),
      triangles = asTriangles(shape?.triangles);
    if (!vertices || !triangles || "toJSON" in shape!) return shape;
    meshes.push([index, vertices, triangles]);
    return { ...shape, vertices: [], triangles: [] };
  });
  return [stringify({ ...scenario, level: { ...level, shapes } }, name), meshes];
}
