// Finds the edges worth a line. It uses flat tables alone, since a mesh may have millions of edges.
import { RADIANS } from "../lib/vec.js";

/** Vertices or triangles between pauses: a few milliseconds of work. */
const STINT = 16_384;
/** Centimetres. Vertices that round to the same multiple of this are one. */
const WELD = 0.001;

const tableFor = (count: number) => new Int32Array(2 ** Math.ceil(Math.log2(count * 1.5 + 2))).fill(-1);

function scatter(a: number, b: number, c: number): number {
  const hash = Math.imul(Math.imul(Math.imul(a, 0x9e3779b1) ^ b, 0x85ebca6b) ^ c, 0xc2b2ae35);
  return hash ^ (hash >>> 15);
}

/** For each vertex, the first that lies in the same place. Files often repeat a vertex for each face. */
function* weld(positions: Float64Array): Generator<void, Uint32Array> {
  const first = new Uint32Array(positions.length / 3);
  const table = tableFor(first.length);
  const mask = table.length - 1;
  const grid = (vertex: number, axis: number) => Math.round(positions[vertex * 3 + axis]! / WELD);
  const place = (vertex: number) => {
    const x = grid(vertex, 0),
      y = grid(vertex, 1),
      z = grid(vertex, 2);
    for (let slot = scatter(x, y, z) & mask; ; slot = (slot + 1) & mask) {
      const other = table[slot]!;
      if (other < 0) return (table[slot] = vertex);
      if (grid(other, 0) === x && grid(other, 1) === y && grid(other, 2) === z) return other;
    }
  };
  for (let vertex = 0; vertex < first.length; vertex++) {
    first[vertex] = place(vertex);
    if (vertex % STINT === STINT - 1) yield;
  }
  return first;
}

/** The corner after this one in its triangle. An edge is known by the corner that it starts at. */
const after = (corner: number) => (corner % 3 === 2 ? corner - 2 : corner + 1);

/**
 * Pairs of vertices: the rim, and the edges whose faces meet at more than `degrees`, in any winding.
 * It pauses now and then, so that a large mesh can be done between frames.
 */
export function* creases(positions: Float64Array, indices: Uint32Array, degrees: number): Generator<void, Uint32Array> {
  const first = yield* weld(positions);
  const flat = Math.cos(degrees * RADIANS);
  const normals = new Float32Array(indices.length);
  const table = tableFor(indices.length);
  const mask = table.length - 1;
  const drawn = new Uint8Array(indices.length);
  let count = 0;

  const join = (corner: number) => {
    const from = first[indices[corner]!]!,
      to = first[indices[after(corner)]!]!;
    for (let slot = scatter(Math.min(from, to), Math.max(from, to), 0) & mask; ; slot = (slot + 1) & mask) {
      const other = table[slot]!;
      if (other < 0) {
        table[slot] = corner;
        drawn[corner] = 1;
        count++;
        return;
      }
      const start = first[indices[other]!],
        end = first[indices[after(other)]!];
      const winding = start === to && end === from ? 1 : start === from && end === to ? -1 : 0;
      if (winding === 0) continue;
      const a = corner - (corner % 3),
        b = other - (other % 3);
      const cosine = normals[a]! * normals[b]! + normals[a + 1]! * normals[b + 1]! + normals[a + 2]! * normals[b + 2]!;
      if (drawn[other] && cosine * winding > flat) {
        drawn[other] = 0;
        count--;
      }
      return;
    }
  };

  const visit = (at: number) => {
    const a = indices[at]! * 3,
      b = indices[at + 1]! * 3,
      c = indices[at + 2]! * 3;
    const ux = positions[b]! - positions[a]!,
      uy = positions[b + 1]! - positions[a + 1]!,
      uz = positions[b + 2]! - positions[a + 2]!;
    const vx = positions[c]! - positions[a]!,
      vy = positions[c + 1]! - positions[a + 1]!,
      vz = positions[c + 2]! - positions[a + 2]!;
    const x = uy * vz - uz * vy,
      y = uz * vx - ux * vz,
      z = ux * vy - uy * vx;
    const length = Math.sqrt(x * x + y * y + z * z);
    if (length < WELD * WELD) return;
    normals[at] = x / length;
    normals[at + 1] = y / length;
    normals[at + 2] = z / length;
    for (let corner = at; corner < at + 3; corner++) join(corner);
  };

  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    visit(triangle * 3);
    if (triangle % STINT === STINT - 1) yield;
  }
  const lines = new Uint32Array(count * 2);
  for (let corner = 0, at = 0; at < lines.length; corner++) {
    if (!drawn[corner]) continue;
    lines[at++] = indices[corner]!;
    lines[at++] = indices[after(corner)]!;
  }
  return lines;
}
