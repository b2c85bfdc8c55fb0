// Turns the pointer's way across the picture into a change.
import type { Run } from "../../state/run.js";
import { type Lens, meetPlane, type Ray } from "../../render/lens.js";
import { add, axesOf, cross, dot, RADIANS, raise, sub, toWorld, turn, type Vec } from "../../lib/vec.js";
import { type Change, type Item, plain, type Snap } from "./editor.js";
import { around, AXES, AXIS_NAMES, type Box, type Handle, type Pixel, WORLD } from "./gizmo.js";
import { pickSurfaces } from "./pick.js";

/** Where a drag has got to. */
export interface Step {
  /** Undefined when it is back where it began. */
  change: Change | undefined;
  /** The item as it will be. */
  box: Box;
  text: string;
}

export interface Gesture {
  verb: string;
  /** Undefined where the pointer means nothing, such as above the horizon. */
  to(at: Pixel, snap: Snap): Step | undefined;
}

/** What the pointer went down on. */
export interface Grip {
  item: Item;
  box: Box;
  lens: Lens;
  at: Pixel;
}

/** The sine of the angle under which a ring is too thin to be followed round, and is rolled instead. */
const EDGE_ON = 0.2;
/** Camera distances. Near the horizon a pixel spans kilometres, so a drag stops here. */
const MAX_REACH = 20;
/** A face whose normal has less z than this is a wall, which a spawn is put beside. */
const WALL_Z = 0.3;

const snapped = (value: number, step: number) => Math.round(value / step) * step;
export const numberText = (value: number): string => String(Number(value.toFixed(1)) + 0);
const signed = (value: number) => (value < 0 ? "−" : "+") + numberText(Math.abs(value));

/** How far along a line the ray passes nearest to it. Undefined if that is behind the eye. */
function alongLine({ origin, direction }: Ray, from: Vec, line: Vec): number | undefined {
  const [offset, cosine] = [sub(origin, from), dot(direction, line)];
  const along = (dot(offset, line) - cosine * dot(offset, direction)) / (1 - cosine * cosine);
  return along * cosine - dot(offset, direction) > 0 ? along : undefined;
}

/** The centimetres that the pointer has gone along a line since it went down. */
function slider({ lens, at }: Grip, from: Vec, line: Vec): (now: Pixel) => number | undefined {
  const start = alongLine(lens.ray(at.x, at.y), from, line) ?? 0;
  return ({ x, y }) => {
    const gone = (alongLine(lens.ray(x, y), from, line) ?? Infinity) - start;
    return Math.abs(gone) < lens.shot.distance * MAX_REACH ? gone : undefined;
  };
}

function moved({ item, box }: Grip, by: Vec): Step {
  const parts = AXES.filter((axis) => by[axis] !== 0).map((axis) => `${AXIS_NAMES[axis]} ${signed(by[axis])}`);
  const change = parts.length > 0 ? { position: plain(add(item.position, by)) } : undefined;
  return { change, box: { ...box, centre: add(box.centre, by) }, text: `${parts.join(", ") || 0} cm` };
}

function moveAlong(grip: Grip, { axis }: Handle): Gesture["to"] {
  const slide = slider(grip, grip.box.centre, WORLD[axis]);
  return (at, snap) => {
    const gone = slide(at);
    return gone === undefined ? undefined : moved(grip, add([0, 0, 0], WORLD[axis], snapped(gone, snap.length)));
  };
}

function moveAcross(grip: Grip, { axis }: Handle): Gesture["to"] {
  const { lens, box } = grip;
  const place = ({ x, y }: Pixel) => meetPlane(lens.ray(x, y), box.centre, WORLD[axis]);
  const start = place(grip.at) ?? box.centre;
  return (at, snap) => {
    const now = place(at);
    const by = now && sub(now, start);
    if (!by || Math.hypot(...by) > lens.shot.distance * MAX_REACH) return undefined;
    return moved(grip, [snapped(by[0], snap.length), snapped(by[1], snap.length), snapped(by[2], snap.length)]);
  };
}

function turnAbout(grip: Grip, { axis, points }: Handle): Gesture["to"] {
  const [{ lens, box }, [u, v], normal] = [grip, around(axis), WORLD[axis]];
  const sight = lens.ray(grip.at.x, grip.at.y).direction;
  const bearing = ({ x, y }: Pixel) => {
    const point = meetPlane(lens.ray(x, y), box.centre, normal);
    return point && Math.atan2(point[v] - box.centre[v], point[u] - box.centre[u]) / RADIANS;
  };
  const tangent = cross(sight, normal);
  const roll = slider(grip, box.centre, add([0, 0, 0], tangent, 1 / Math.hypot(...tangent)));
  const radius = Math.hypot(...sub(points[0]!, box.centre));
  const angleAt = (at: Pixel) =>
    Math.abs(dot(sight, normal)) < EDGE_ON
      ? (roll(at) ?? NaN) / radius / RADIANS
      : turn(bearing(grip.at) ?? NaN, bearing(at) ?? NaN);
  return (at, snap) => {
    const degrees = snapped(angleAt(at), snap.angle);
    if (Number.isNaN(degrees)) return undefined;
    const half = (degrees * RADIANS) / 2;
    const by = axesOf([...add([0, 0, 0], normal, Math.sin(half)), Math.cos(half)]);
    const turned = (each: 0 | 1 | 2) => toWorld(by, box.axes[each], [0, 0, 0]);
    const change = degrees === 0 ? undefined : { turn: { axis: plain(normal), degrees } };
    return {
      change,
      box: { ...box, axes: [turned(0), turned(1), turned(2)] },
      text: `${signed(degrees)}° about ${AXIS_NAMES[axis]}`,
    };
  };
}

/** The opposite face stays where it is. */
function pullFace(grip: Grip, { axis, side, points }: Handle): Gesture["to"] {
  const { box } = grip;
  const [old, slide] = [box.size[axis], slider(grip, points[0]!, box.axes[axis])];
  return (at, snap) => {
    const gone = slide(at);
    if (gone === undefined) return undefined;
    const length = Math.max(old + snapped(gone * side, snap.length), Math.min(old, snap.length));
    const size = add(box.size, WORLD[axis], length - old);
    const change =
      length === old ? undefined : { size: { size: plain(size), anchor: plain(add([0, 0, 0], WORLD[axis], -side)) } };
    return {
      change,
      box: { ...box, size, centre: add(box.centre, box.axes[axis], (side * (length - old)) / 2) },
      text: `${numberText(length)} cm`,
    };
  };
}

export function dragHandle(grip: Grip, handle: Handle): Gesture {
  const [verb, make] = (
    {
      arrow: ["Move", moveAlong],
      square: ["Move", moveAcross],
      ring: ["Turn", turnAbout],
      face: ["Resize", pullFace],
    } as const
  )[handle.kind];
  return { verb, to: make(grip, handle) };
}

/** Carries a spawn over whatever is under its feet. */
export function dragSpawn({ box, lens, at: start }: Grip, run: Run): Gesture {
  const [radius, halfHeight] = [box.size[0] / 2, box.size[2] / 2];
  const feet = lens.project(raise(box.centre, -halfHeight)) ?? start;
  const to: Gesture["to"] = ({ x, y }, snap) => {
    const [struck] = pickSurfaces(run, lens.ray(x + feet.x - start.x, y + feet.y - start.y));
    if (!struck) return undefined;
    const beside = struck.normal[2] < WALL_Z ? add(struck.point, struck.normal, radius + snap.length) : struck.point;
    const origin: Vec = [snapped(beside[0], snap.length), snapped(beside[1], snap.length), beside[2] + radius];
    const ground = pickSurfaces(run, { origin, direction: [0, 0, -1] })[0]?.point;
    return (
      ground && {
        change: { stand_on: plain(ground) },
        box: { ...box, centre: raise(ground, halfHeight) },
        text: ground.map(numberText).join(", "),
      }
    );
  };
  return { verb: "Move", to };
}
