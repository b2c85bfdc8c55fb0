import { type EventOf, eventsOf, isRealStep, newest, type PastEvent } from "../state/past-moves.js";
import type { Sketch } from "../render/sketch.js";
import { add, atHeight, distance, heading, raise, sub, type Vec, yawOf } from "../lib/vec.js";
import { fade, type Layer, PRIORITY, type Scene } from "./overlay.js";

/** Seconds. */
const LIFE = 2.2;
/** Centimetres. Rolling over one edge takes several step-ups, all with their obstacle this close. */
const SAME_EDGE = 20;
/** The limit plane's half width and depth, in capsule radii. */
const LIMIT = { halfWidth: 1.7, depth: 1.3 };
/** In capsule radii: this far behind the character, ghosts would only crowd the camera. */
const LEFT_BEHIND = 12;

type Step = PastEvent<"step_up">;

/** One step-up for each edge: the first that climbed it, or else the latest refusal. */
function episodes(steps: Step[]): Step[] {
  const chosen: Step[] = [];
  let previous: Step | undefined;
  for (const step of steps) {
    const { obstacle, rejection } = step.event;
    const onward =
      previous && !rejection && !previous.event.rejection && distance(previous.event.obstacle, obstacle) < SAME_EDGE;
    if (rejection && previous?.event.rejection) chosen[chosen.length - 1] = step;
    else if (!onward) chosen.push(step);
    previous = step;
  }
  return chosen;
}

export function drawLimit(sketch: Sketch, step: EventOf<"step_up">, alpha: number): void {
  const yaw = yawOf(sub(step.obstacle, step.start));
  const { radius } = step.capsule;
  const top = atHeight(step.obstacle, step.floor_z + step.max_step_height);
  const corner = (across: number, along: number) =>
    add(add(top, heading(yaw + 90), across * LIMIT.halfWidth * radius), heading(yaw), along * LIMIT.depth * radius);
  const corners = [corner(1, 0), corner(1, 1), corner(-1, 1), corner(-1, 0)];
  const pen = { tone: "ink", alpha: alpha * 0.8, width: 1.25 } as const;
  corners.forEach((from, index) => sketch.line(from, corners[(index + 1) % corners.length]!, { ...pen, dashed: true }));
  const [high, low] = [corners[0]!, atHeight(corners[0]!, step.floor_z)];
  sketch.arrow(low, high, pen, "open");
  sketch.reserve(...corners);
  sketch.reserve(low, high);
  const text = `MaxStepHeight ${Number(step.max_step_height.toFixed(2))}`;
  sketch.label({ key: "limit", at: high, text, tone: "muted", alpha, priority: PRIORITY.detail + 1 });
}

/** In full: three ghosts, and the path of their tops, clear of the marks at the feet. Otherwise the centre's path. */
export function drawPhases(sketch: Sketch, step: EventOf<"step_up">, alpha: number, full: boolean): void {
  const top = (centre: Vec) => raise(centre, full ? step.capsule.half_height : 0);
  let from: Vec = step.start;
  [step.up, step.forward, step.down].forEach((to, phase) => {
    if (!to) return;
    sketch.arrow(top(from), top(to), { tone: "step", alpha, width: full ? 2.25 : 1.5 });
    if (full) {
      sketch.reserve(top(from), top(to));
      sketch.capsule(
        to,
        step.capsule,
        { tone: "step", alpha: alpha * 0.85, dashed: phase < 2 },
        phase === 2 ? 0.05 : 0.015,
      );
      const text = ["1 up", "2 forward", "3 down"][phase]!;
      const at = add(top(from), sub(to, from), 0.5);
      sketch.label({ key: text, at, text, tone: "step", kind: "badge", alpha, priority: PRIORITY.phase - phase });
    }
    from = to;
  });
}

function draw(sketch: Sketch, { past, detailed, crowded, subject }: Scene): void {
  const shown = episodes(eventsOf(past, "step_up").filter(({ event }) => isRealStep(event))).filter(
    ({ age }) => age < LIFE,
  );
  const present = detailed ? eventsOf(newest(past), "step_up").at(-1) : undefined;
  const lead = present ?? shown.at(-1);
  if (!lead) return;
  for (const { event, age } of shown) {
    if ((crowded || event !== lead.event) && !event.rejection) drawPhases(sketch, event, 0.55 * fade(age, LIFE), false);
  }
  const { event, text } = lead;
  const alpha = Math.min(
    fade(lead.age, LIFE),
    fade(distance(event.start, subject.position), LEFT_BEHIND * event.capsule.radius),
  );
  if (event.rejection) sketch.point(event.obstacle, { tone: "refused", alpha, width: 2.5 }, "cross", 7);
  if (alpha === 0 || crowded) return;
  drawPhases(sketch, event, alpha, true);
  drawLimit(sketch, event, alpha);
  const tone = event.rejection ? "refused" : "step";
  sketch.label({ key: "step", at: event.obstacle, text, tone, alpha, kept: true, priority: PRIORITY.verdict });
}

export const stepUp: Layer = {
  legend: () => [
    { glyph: "capsule", tone: "step", text: "Up, forward, down" },
    { glyph: "dashes", tone: "ink", text: "Step-height limit" },
    { glyph: "cross", tone: "refused", text: "Blocked" },
  ],
  draw,
};
