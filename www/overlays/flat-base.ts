// The box that looks for the floor in a capsule's place, under bUseFlatBaseForFloorChecks.
import type { UprightBox } from "../engine/index.js";
import type { EventOf } from "../state/past-moves.js";
import type { Pen, Sketch } from "../render/sketch.js";
import { add, dot, heading, raise, type Vec } from "../lib/vec.js";

/** Draws the bottom face, and the sides up to `height` above it. */
export function drawFlatBase(sketch: Sketch, centre: Vec, box: UprightBox, pen: Pen, height: number): void {
  const [x, y, z] = box.half_size;
  const bottom = [45, 135, 225, 315].map((turn) => add(raise(centre, -z), heading(box.yaw + turn), Math.hypot(x, y)));
  sketch.reserve(...bottom);
  if (!pen.dashed) sketch.polygon(bottom, { ...pen, alpha: 0.14 * (pen.alpha ?? 1) });
  bottom.forEach((corner, index) => {
    const next = bottom[(index + 1) % bottom.length]!;
    sketch.line(corner, next, pen);
    sketch.line(corner, raise(corner, height), { ...pen, width: 1 });
    if (height >= 2 * z) sketch.line(raise(corner, height), raise(next, height), { ...pen, width: 1 });
  });
}

/** The whole of what a sweep moved: its box, or else its capsule. */
export function drawSwept(sketch: Sketch, centre: Vec, sweep: EventOf<"sweep">, pen: Pen, fill: number): void {
  if (sweep.flat_base) drawFlatBase(sketch, centre, sweep.flat_base, pen, 2 * sweep.flat_base.half_size[2]);
  else sketch.capsule(centre, sweep.capsule, pen, fill);
}

/** From the box's axis to its side, in a level direction. */
export const reachAlong = ({ half_size: [x, y], yaw }: UprightBox, along: Vec): number =>
  Math.min(x / Math.abs(dot(along, heading(yaw))), y / Math.abs(dot(along, heading(yaw + 90))));
