// Double-precision vectors in Unreal space: centimetres, X forward, Y right, Z up.

export type Vec = readonly [x: number, y: number, z: number];

export const RADIANS = Math.PI / 180;

export const add = (a: Vec, b: Vec, scale = 1): Vec => [a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale];
export const sub = (a: Vec, b: Vec): Vec => add(a, b, -1);
export const dot = (a: Vec, b: Vec): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const distance = (a: Vec, b: Vec): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
export const flatLength = (a: Vec): number => Math.hypot(a[0], a[1]);
export const raise = (a: Vec, by: number): Vec => [a[0], a[1], a[2] + by];
export const atHeight = (a: Vec, z: number): Vec => [a[0], a[1], z];
export const heading = (yaw: number): Vec => [Math.cos(yaw * RADIANS), Math.sin(yaw * RADIANS), 0];
export const yawOf = (a: Vec): number => Math.atan2(a[1], a[0]) / RADIANS;
export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

/** The shorter turn from one yaw to another, in degrees. */
export const turn = (from: number, to: number): number => to - from - 360 * Math.round((to - from) / 360);

export const cross = (a: Vec, b: Vec): Vec => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Where a rotation takes the X, Y and Z axes. */
export type Axes = readonly [Vec, Vec, Vec];

export const axesOf = ([x, y, z, w]: readonly [number, number, number, number]): Axes => [
  [1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)],
  [2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)],
  [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)],
];
export const toLocal = (axes: Axes, a: Vec): Vec => [dot(a, axes[0]), dot(a, axes[1]), dot(a, axes[2])];
export const toWorld = (axes: Axes, a: Vec, origin: Vec): Vec =>
  add(add(add(origin, axes[0], a[0]), axes[1], a[1]), axes[2], a[2]);
