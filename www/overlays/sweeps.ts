import type { Hit } from "../engine/index.js";
import { type EventOf, eventsOf, newest, type PastEvent, type PastMove } from "../state/past-moves.js";
import type { Tone } from "../lib/palette.js";
import type { Sketch } from "../render/sketch.js";
import { add, distance, dot, type Vec } from "../lib/vec.js";
import { drawSwept } from "./flat-base.js";
import { fade, type Layer, PRIORITY, type Scene } from "./overlay.js";
import { toneOf } from "./purposes.js";

/** Seconds. */
const LIFE = { path: 1.6, hit: 2, capsule: 0.9 };
/** Centimetres. The lengths differ so that both arrows show when the normals agree. */
const ARROW = { normal: 36, impact: 60 };
/** A wall is hit on every tick. Of hits on one surface, one is kept in each stretch this long, in centimetres. */
const HIT_SPACING = 90;
/** Cosine of the angle, about 8°, within which two normals belong to one surface. */
const SAME_SURFACE = 0.99;

type Sweep = PastEvent<"sweep">;

/** Whether a sweep carries the character along, as opposed to probing. */
const travels = ({ event }: Sweep) => toneOf(event.purpose) === "move" || toneOf(event.purpose) === "slide";

export function drawNormals(sketch: Sketch, { hit, purpose }: EventOf<"sweep" | "line">, alpha: number): void {
  const pen = { tone: toneOf(purpose), alpha };
  sketch.arrow(
    hit.impact_point,
    add(hit.impact_point, hit.impact_normal, ARROW.impact),
    { ...pen, width: 1.5, dashed: true },
    "open",
  );
  sketch.arrow(hit.impact_point, add(hit.impact_point, hit.normal, ARROW.normal), { ...pen, width: 2.25 });
  sketch.point(hit.impact_point, pen);
}

export function nameNormals(sketch: Sketch, { hit, purpose }: EventOf<"sweep" | "line">, alpha: number): void {
  const label = { tone: toneOf(purpose), alpha, priority: PRIORITY.detail };
  sketch.reserve(
    hit.impact_point,
    add(hit.impact_point, hit.normal, ARROW.normal),
    add(hit.impact_point, hit.impact_normal, ARROW.impact),
  );
  sketch.label({ ...label, key: "normal", text: "Normal", at: add(hit.impact_point, hit.normal, ARROW.normal) });
  sketch.label({
    ...label,
    key: "impact normal",
    text: "ImpactNormal",
    at: add(hit.impact_point, hit.impact_normal, ARROW.impact),
  });
}

/** The first hit in each stretch of each surface. A fixed grid keeps the choice the same from frame to frame. */
function thinned(blocked: Sweep[]): Sweep[] {
  const cell = (hit: Hit) => hit.impact_point.map((value) => Math.round(value / HIT_SPACING)).join();
  const kept = new Map<string, Sweep[]>();
  for (const sweep of blocked) {
    const { hit } = sweep.event;
    const near = kept.get(cell(hit)) ?? [];
    if (!near.some(({ event }) => dot(event.hit.impact_normal, hit.impact_normal) > SAME_SURFACE)) near.push(sweep);
    kept.set(cell(hit), near);
  }
  return [...kept.values()].flat();
}

/** What an update leaves on the level. It is drawn on a hundred frames, so its trace is read once. */
interface Trail {
  /** One stroke for the whole update, so that step-ups and height adjustments leave no gaps in the path. */
  stroke: { from: Vec; to: Vec; tone: Tone } | undefined;
  blocked: Sweep[];
}

const trails = new WeakMap<PastMove, Trail>();

function trailOf(update: PastMove): Trail {
  let trail = trails.get(update);
  if (trail) return trail;
  const { kind, start, end } = update.move;
  const moved = kind !== "correction" && distance(start, end) > 0;
  trails.set(
    update,
    (trail = {
      stroke: moved ? { from: start, to: end, tone: update.holds("slide") ? "slide" : "move" } : undefined,
      blocked: update.events("sweep").filter((sweep) => travels(sweep) && sweep.event.hit.blocking),
    }),
  );
  return trail;
}

/** Gives the recent sweeps that were blocked on the way. */
function drawPath(sketch: Sketch, past: PastMove[]): Sweep[] {
  const hits: Sweep[] = [];
  for (const update of past) {
    const { age } = update;
    if (age >= LIFE.hit) continue;
    const { stroke, blocked } = trailOf(update);
    if (stroke && age < LIFE.path)
      sketch.line(stroke.from, stroke.to, { tone: stroke.tone, alpha: fade(age, LIFE.path), width: 2 });
    for (const sweep of blocked) hits.push(sweep);
  }
  return hits;
}

function drawInFull(sketch: Sketch, { event }: Sweep): void {
  const { hit } = event;
  const tone = toneOf(event.purpose);
  sketch.arrow(hit.trace_start, event.stop, { tone, width: 2.25 });
  if (!hit.blocking) return;
  sketch.line(hit.location, hit.trace_end, { tone, dashed: true, width: 1.25 });
  drawSwept(sketch, hit.location, event, { tone, alpha: 0.7, width: 1 }, 0.02);
  drawNormals(sketch, event, 1);
}

function draw(sketch: Sketch, { past, detailed, crowded, shows }: Scene): void {
  const blocked = drawPath(sketch, past);
  const last = blocked.findLast(({ event }) => event.purpose === "move") ?? blocked.at(-1);
  for (const { event, age } of crowded ? [] : thinned(blocked)) {
    const besideLast = last && distance(last.event.hit.impact_point, event.hit.impact_point) < ARROW.normal / 2;
    if (!besideLast) drawNormals(sketch, event, 0.6 * fade(age, LIFE.hit));
  }

  const drawnElsewhere = { step: shows("step-up"), floor: shows("floor"), perch: shows("floor") } as Partial<
    Record<Tone, boolean>
  >;
  const present = eventsOf(newest(past), "sweep").filter(
    ({ event }) => !event.label && !drawnElsewhere[toneOf(event.purpose)],
  );
  if (detailed) {
    for (const sweep of present) drawInFull(sketch, sweep);
    const named = present.find(({ event }) => event.hit.blocking);
    if (named) nameNormals(sketch, named.event, 1);
  } else {
    for (const sweep of present) if (travels(sweep) && sweep.event.hit.blocking) drawNormals(sketch, sweep.event, 1);
  }
  if (!last || (detailed && last.tick === present[0]?.tick)) return;
  const { hit, capsule, purpose } = last.event;
  drawNormals(sketch, last.event, fade(last.age, LIFE.hit));
  if (!crowded)
    sketch.capsule(
      hit.location,
      capsule,
      { tone: toneOf(purpose), alpha: 0.6 * fade(last.age, LIFE.capsule), width: 1 },
      0.03,
    );
}

export const sweeps: Layer = {
  legend: () => [
    { glyph: "line", tone: "move", text: "Move" },
    { glyph: "line", tone: "slide", text: "Slide" },
    { glyph: "capsule", tone: "move", text: "Capsule at contact" },
    { glyph: "dot", tone: "move", text: "Impact point" },
    { glyph: "arrow", tone: "move", text: "Normal" },
    { glyph: "open", tone: "move", text: "ImpactNormal" },
  ],
  draw,
};
