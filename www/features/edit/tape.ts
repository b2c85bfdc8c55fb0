// The measuring tape.
import { PRIORITY } from "../../overlays/overlay.js";
import type { Lens } from "../../render/lens.js";
import type { Sketch } from "../../render/sketch.js";
import { add, atHeight, clamp, distance, dot, flatLength, RADIANS, sub, type Vec } from "../../lib/vec.js";
import { numberText } from "./gestures.js";
import { apart, type Pixel } from "./gizmo.js";
import type { SurfacePick } from "./pick.js";

/** CSS pixels within which an end jumps to a corner, or else to an edge. */
const PULL = { corner: 12, edge: 7 };
/** Centimetres. A shorter rise or run is not worth drawing. */
const SLIGHT = 0.05;
/** Pixels to either side of an edge at which the surface is compared, and the cosine above which it has no crease. */
const CREASE = { probe: 3, flat: 0.9999 };

function onEdge(point: Vec, a: Vec, b: Vec): Vec {
  const edge = sub(b, a);
  return add(a, edge, clamp(dot(sub(point, a), edge) / dot(edge, edge), 0, 1));
}

/** Where an end of the tape goes. `pick` gives the surface at a pixel. */
export function tapeEnd(lens: Lens, at: Pixel, pick: (at: Pixel) => SurfacePick | undefined): Vec | undefined {
  const struck = pick(at);
  if (!struck) return undefined;
  const { point, corners, normal, target } = struck;
  const away = (place: Vec) => apart(lens.project(place), at);
  const nearest = (places: Vec[], reach: number) =>
    places.filter((place) => away(place) <= reach).toSorted((a, b) => away(a) - away(b));
  // The line between two triangles of one face is no edge to the eye.
  const shows = (place: Vec) => {
    const seen = lens.project(place)!;
    const share = CREASE.probe / (away(place) || 1);
    const beyond = pick({ x: seen.x + (seen.x - at.x) * share, y: seen.y + (seen.y - at.y) * share });
    return beyond?.target.index !== target.index || dot(beyond.normal, normal) < CREASE.flat;
  };
  const edges = corners.map((corner, index) => onEdge(point, corner, corners[(index + 1) % 3]!));
  return nearest(corners, PULL.corner)[0] ?? nearest(edges, PULL.edge).find(shows) ?? point;
}

export function reading(from: Vec, to: Vec): Record<"Distance" | "Across" | "Rise" | "Slope", string> {
  const [across, rise] = [flatLength(sub(to, from)), to[2] - from[2]];
  return {
    Distance: `${numberText(distance(from, to))} cm`,
    Across: `${numberText(across)} cm`,
    Rise: `${numberText(rise)} cm`,
    Slope: `${numberText(Math.atan2(Math.abs(rise), across) / RADIANS)}°`,
  };
}

export function drawTape(sketch: Sketch, [from, to]: Vec[]): void {
  const pen = { tone: "authored", front: true, width: 2 } as const;
  if (from && to) {
    const { Distance, Across, Rise } = reading(from, to);
    const label = (text: string, a: Vec, b: Vec, kind: "badge" | "callout") =>
      sketch.label({
        key: `tape ${text.split(" ").at(-1)}`,
        at: add(a, sub(b, a), 0.5),
        text,
        tone: pen.tone,
        kind,
        priority: PRIORITY.correction + 2,
      });
    sketch.line(from, to, pen);
    label(Distance, from, to, "badge");
    if (Math.abs(to[2] - from[2]) > SLIGHT && flatLength(sub(to, from)) > SLIGHT) {
      const [low, high] = from[2] < to[2] ? [from, to] : [to, from];
      const foot = atHeight(high, low[2]);
      for (const end of [low, high]) sketch.line(end, foot, { ...pen, width: 1.25, dashed: true });
      label(`${Across} across`, low, foot, "callout");
      label(`${Rise} rise`, foot, high, "callout");
    }
  }
  for (const end of [from, to]) if (end) sketch.point(end, pen, "dot", 4);
}
