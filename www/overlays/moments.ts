import { eventsOf, newest, type PastEvent } from "../state/past-moves.js";
import { fade, PRIORITY, type Scene } from "./overlay.js";
import type { Tone } from "../lib/palette.js";
import type { Sketch } from "../render/sketch.js";
import { add, clamp, flatLength, raise, type Vec } from "../lib/vec.js";
import type { Layer, MARKED_EVENTS } from "./overlay.js";

/** Seconds for which something that lasted one tick stays up. */
const LIFE = 1.6;
/** Seconds of a velocity that its arrow spans. */
const ARROW_TIME = 0.25;
/** Centimetres of arrow for each cm/s² of buoyancy or force. */
const ACCELERATION_SCALE = 0.15;
/** Centimetres. A shorter arrow would hide inside the figure, and a longer one leave the picture. */
const FORCE_ARROW = [60, 220] as const;

const TONES = {
  crouch: "ink",
  crushed: "refused",
  ledge: "refused",
  launch: "ink",
  teleport: "ink",
  imparted: "ink",
  hop: "ink",
  waterline: "water",
  water_jump: "water",
} satisfies Partial<Record<(typeof MARKED_EVENTS)[number], Tone>>;
type Moment = PastEvent<keyof typeof TONES>;

const isRoutine = ({ event }: Moment) => event.type === "crouch" && event.outcome !== "blocked";

/** The newest notable event gets its sentence; velocities that were added get an arrow. */
function drawMoments(sketch: Sketch, { past, subject, crowded }: Scene): void {
  const types = Object.keys(TONES) as (keyof typeof TONES)[];
  const recent = types
    .flatMap((type): Moment[] => eventsOf(past, type).slice(-1))
    .filter((each) => each.age < LIFE && !isRoutine(each));
  for (const { event, move, age } of recent) {
    if ("velocity" in event)
      sketch.arrow(move.start, add(move.start, event.velocity, ARROW_TIME), {
        tone: "ink",
        alpha: fade(age, LIFE),
        width: 2.25,
      });
    if (event.type === "waterline")
      sketch.ring(event.position, subject.capsule.radius * (1.2 + age), { tone: "water", alpha: fade(age, LIFE) });
    if (event.type === "crouch" && age === 0) {
      const standing = { ...subject.capsule, half_height: event.half_height };
      sketch.capsule(raise(subject.position, event.half_height - subject.capsule.half_height), standing, {
        tone: "refused",
        dashed: true,
      });
    }
  }
  const last = recent.toSorted((a, b) => a.tick - b.tick || a.index - b.index).at(-1);
  if (!last || crowded) return;
  const at: Vec = "position" in last.event ? last.event.position : last.move.start;
  const tone = last.event.type === "crouch" ? "refused" : TONES[last.event.type];
  sketch.label({
    key: "moment",
    at,
    text: last.text,
    tone,
    alpha: fade(last.age, LIFE),
    priority: PRIORITY.verdict + 1,
  });
}

/** What acts all the time: a platform's carriage and its hold in the air, a force, and buoyancy. */
function drawForces(sketch: Sketch, { past, subject, crowded }: Scene): void {
  const now = newest(past).filter(({ age }) => age < ARROW_TIME);
  const feet = raise(subject.position, -subject.capsule.half_height);
  for (const { event, move } of eventsOf(now, "carried").slice(-1)) {
    const tip = add(feet, event.delta, (2 * ARROW_TIME) / move.dt);
    // An upright arrow would hide inside the figure.
    const aside: Vec =
      flatLength(event.delta) < Math.abs(event.delta[2]) ? [0, subject.capsule.radius * 1.5, 0] : [0, 0, 0];
    sketch.arrow(add(feet, aside), add(tip, aside), { tone: "ink", width: 2 }, "open");
  }
  const name = (key: string, at: Vec, text: string) =>
    crowded || sketch.label({ key, at, text, tone: "ink", priority: PRIORITY.detail });
  for (const { event } of eventsOf(now, "based_in_air").slice(-1)) {
    if (event.distance === undefined) continue;
    const below = raise(feet, -event.distance);
    sketch.line(feet, below, { tone: "ink", dashed: true, width: 1.5 });
    sketch.ring(below, subject.capsule.radius, { tone: "ink", dashed: true });
    name("base", below, `Still its base, ${event.distance.toFixed(0)} cm below`);
  }
  for (const { event, move } of eventsOf(now, "force").slice(-1)) {
    const acceleration = Math.hypot(...event.velocity) / move.dt;
    const length = clamp(acceleration * ACCELERATION_SCALE, ...FORCE_ARROW);
    const tip = add(subject.position, event.velocity, length / (acceleration * move.dt));
    sketch.arrow(subject.position, tip, { tone: "ink", width: 3 });
    name("force", tip, `Force: ${acceleration.toFixed(0)} cm/s² on ${event.mass} kg`);
  }
  for (const { event } of eventsOf(now, "buoyancy").slice(-1)) {
    const { position, capsule } = subject;
    if (event.immersion < 1)
      sketch.ring(raise(feet, 2 * capsule.half_height * event.immersion), capsule.radius, {
        tone: "water",
        width: 2.25,
      });
    sketch.arrow(position, raise(position, event.acceleration * ACCELERATION_SCALE), { tone: "water", width: 2.25 });
  }
}

export const moments: Layer = {
  draw(sketch, scene) {
    drawMoments(sketch, scene);
    drawForces(sketch, scene);
  },
};
