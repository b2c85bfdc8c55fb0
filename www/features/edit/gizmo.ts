// The handles on the selected item: where they are, and how they look.
import type { ViewPicture } from "../../engine/index.js";
import { PRIORITY } from "../../overlays/overlay.js";
import type { Tone } from "../../lib/palette.js";
import type { Lens } from "../../render/lens.js";
import type { Pen, Sketch } from "../../render/sketch.js";
import { add, type Axes, axesOf, clamp, RADIANS, sub, toWorld, type Vec } from "../../lib/vec.js";
import type { Item, Tool } from "./editor.js";

export type Axis = 0 | 1 | 2;
export const AXES = [0, 1, 2] as const;
export const WORLD = axesOf([0, 0, 0, 1]);
export const AXIS_NAMES = ["X", "Y", "Z"] as const;
/** Red, green and blue, as in Unreal's editor. */
export const AXIS_TONES: readonly [Tone, Tone, Tone] = ["refused", "floor", "move"];

/** CSS pixels: an arrow's length, and the least that it must show of that to be dragged along. */
const ARM = 78;
const MIN_ARM = 14;
/** The square for sliding lies between these shares of an arrow. */
const SQUARE = [0.22, 0.55] as const;
const RING_STEPS = 48;
/** CSS pixels from a handle to its letter, which stands on its anchor. */
const LETTER = { beyond: 15, halfHeight: 11 };

export interface Box {
  centre: Vec;
  axes: Axes;
  size: Vec;
}

export interface Handle {
  kind: "arrow" | "square" | "ring" | "face";
  /** What it runs along, or is square to. */
  axis: Axis;
  /** Which of two opposite faces. */
  side: 1 | -1;
  points: Vec[];
}

export interface Pixel {
  x: number;
  y: number;
}

/** An item's box as a view shows it, so a platform's moves with it. */
export function boxOf({ target, position, rotation, size, offset }: Item, world: ViewPicture): Box {
  const pose = target.list === "shapes" ? world.shapes.find(({ shape }) => shape === target.index) : undefined;
  const axes = axesOf(pose?.rotation ?? rotation);
  return { centre: pose ? toWorld(axes, offset, pose.position) : position, axes, size };
}

/** The two axes that a turn about `axis` takes one toward the other. */
export const around = (axis: Axis): [Axis, Axis] => [((axis + 1) % 3) as Axis, ((axis + 2) % 3) as Axis];

/** A volume cannot turn, and a character's size is among its settings, so they get the arrows instead. */
export function handlesOf({ target: { list } }: Item, { centre, axes, size }: Box, tool: Tool, lens: Lens): Handle[] {
  const seen = lens.project(centre);
  if (!seen || tool === "measure") return [];
  const arm = ARM / seen.scale;
  const shows = (direction: Vec) => apart(lens.project(add(centre, direction, arm)), seen) > MIN_ARM;
  if (tool === "turn" && list !== "volumes") {
    return AXES.filter((axis) => axis === 2 || list === "shapes").map((axis) => {
      const [u, v] = around(axis);
      const at = (angle: number) => add(add(centre, WORLD[u], arm * Math.cos(angle)), WORLD[v], arm * Math.sin(angle));
      return {
        kind: "ring",
        axis,
        side: 1,
        points: Array.from({ length: RING_STEPS + 1 }, (_, step) => at((step * 360 * RADIANS) / RING_STEPS)),
      };
    });
  }
  if (tool === "size" && list !== "characters") {
    return AXES.filter((axis) => size[axis] > 0 && shows(axes[axis])).flatMap((axis) =>
      ([1, -1] as const).map((side): Handle => ({
        kind: "face",
        axis,
        side,
        points: [add(centre, axes[axis], (side * size[axis]) / 2)],
      })),
    );
  }
  // The square lies on the ground, or stands up when the ground is seen edge on.
  const sight = lens.ray(seen.x, seen.y).direction;
  const normal: Axis = Math.abs(sight[2]) > 0.15 ? 2 : Math.abs(sight[0]) > Math.abs(sight[1]) ? 0 : 1;
  const [[u, v], [near, far]] = [around(normal), SQUARE];
  const corner = (a: number, b: number) => add(add(centre, WORLD[u], arm * a), WORLD[v], arm * b);
  return [
    {
      kind: "square",
      axis: normal,
      side: 1,
      points: [corner(near, near), corner(far, near), corner(far, far), corner(near, far), corner(near, near)],
    },
    ...AXES.filter((axis) => shows(WORLD[axis])).map((axis): Handle => ({
      kind: "arrow",
      axis,
      side: 1,
      points: [centre, add(centre, WORLD[axis], arm)],
    })),
  ];
}

export const apart = (a: Pixel | undefined, b: Pixel): number => (a ? Math.hypot(a.x - b.x, a.y - b.y) : Infinity);

function fromSegment(at: Pixel, a: Pixel | undefined, b: Pixel | undefined): number {
  if (!a || !b) return Infinity;
  const [x, y] = [b.x - a.x, b.y - a.y];
  const share = clamp(((at.x - a.x) * x + (at.y - a.y) * y) / (x * x + y * y) || 0, 0, 1);
  return apart({ x: a.x + x * share, y: a.y + y * share }, at);
}

/** The nearest handle that is within `reach` pixels. */
export function handleAt(handles: Handle[], lens: Lens, at: Pixel, reach: number): Handle | undefined {
  const away = ({ kind, points }: Handle) => {
    const seen = points.map((point) => lens.project(point));
    const diagonals = kind === "square" ? [fromSegment(at, seen[0], seen[2]), fromSegment(at, seen[1], seen[3])] : [];
    return Math.min(...diagonals, ...seen.map((point, index) => fromSegment(at, point, seen[index + 1] ?? point)));
  };
  return handles.filter((handle) => away(handle) <= reach).toSorted((a, b) => away(a) - away(b))[0];
}

export const sameHandle = (a: Handle, b: Handle | undefined): boolean =>
  a.kind === b?.kind && a.axis === b.axis && a.side === b.side;

/** Colour alone does not tell everyone which axis is which. */
function drawLetter(sketch: Sketch, lens: Lens, centre: Vec, tip: Vec, axis: Axis): void {
  const [from, to] = [lens.project(centre), lens.project(tip)];
  if (!from || !to) return;
  const share = LETTER.beyond / (apart(from, to) || 1);
  const { origin, direction } = lens.ray(
    to.x + (to.x - from.x) * share,
    to.y + (to.y - from.y) * share + LETTER.halfHeight,
  );
  const at = add(origin, direction, lens.shot.distance);
  sketch.label({
    key: `axis ${axis}`,
    at,
    text: AXIS_NAMES[axis],
    tone: AXIS_TONES[axis],
    kind: "title",
    priority: PRIORITY.correction + 1,
  });
}

export function drawHandle(sketch: Sketch, lens: Lens, centre: Vec, handle: Handle, lit: boolean): void {
  const { kind, axis, side, points } = handle;
  const tone = kind === "square" ? "ink" : AXIS_TONES[axis];
  const pen: Pen = { tone, front: true, width: (kind === "square" ? 1 : 2.5) + (lit ? 1.5 : 0) };
  if (kind === "face") sketch.line(centre, points[0]!, { ...pen, width: 1, alpha: 0.7, dashed: true });
  if (kind === "arrow") sketch.arrow(points[0]!, points[1]!, pen);
  else if (kind === "face") sketch.point(points[0]!, pen, "dot", lit ? 7.5 : 5.5);
  else points.slice(1).forEach((point, index) => sketch.line(points[index]!, point, pen));
  // Short of the tip, which leaves room for the letter.
  if (kind === "arrow") sketch.reserve(centre, add(centre, sub(points[1]!, centre), 0.75));
  if (kind === "square") sketch.polygon(points.slice(1), { ...pen, alpha: lit ? 0.4 : 0.16 });
  if (kind === "arrow" || (kind === "face" && side > 0)) drawLetter(sketch, lens, centre, points.at(-1)!, axis);
}

export function drawBox(sketch: Sketch, { centre, axes, size }: Box, pen: Pen): void {
  const corner = (bits: number) =>
    toWorld(
      axes,
      [((bits & 1) - 0.5) * size[0], (((bits >> 1) & 1) - 0.5) * size[1], ((bits >> 2) - 0.5) * size[2]],
      centre,
    );
  for (let bits = 0; bits < 8; bits++) {
    for (const bit of [1, 2, 4]) if (!(bits & bit)) sketch.line(corner(bits), corner(bits | bit), pen);
  }
}
