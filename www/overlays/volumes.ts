import type { VolumeSpec } from "../engine/index.js";
import { eventsOf, newest } from "../state/past-moves.js";
import { fade, PRIORITY, type Scene } from "./overlay.js";
import type { Pen, Sketch } from "../render/sketch.js";
import { add, raise, type Vec } from "../lib/vec.js";
import type { Layer } from "./overlay.js";

/** Seconds for which a trigger stays lit after an event. */
const TRIGGER_LIFE = 1.8;
/** Centimetres between a ladder's rungs, and the most rungs drawn. */
const RUNGS = { spacing: 28, most: 100 };
/** Centimetres that a box's sides are drawn in by, so that they show against the walls of a pool. */
const INSET = 1;

/** The corners of a box's level outline at a share of its height, from -1 to 1. */
function outline({ center, size }: VolumeSpec, level: number): Vec[] {
  const [x, y] = [size[0] / 2 - INSET, size[1] / 2 - INSET];
  return (
    [
      [-x, -y],
      [x, -y],
      [x, y],
      [-x, y],
    ] as const
  ).map(([dx, dy]) => add(center, [dx, dy, (level * size[2]) / 2]));
}

function drawBox(sketch: Sketch, volume: VolumeSpec, fill: Pen, rim: Pen): void {
  const [bottom, top] = [outline(volume, -1), outline(volume, 1)];
  sketch.polygon(top, fill);
  top.forEach((corner, index) => {
    const next = (index + 1) % top.length;
    sketch.polygon([corner, top[next]!, bottom[next]!, bottom[index]!], fill);
    sketch.line(corner, top[next]!, rim);
    if (rim.dashed) sketch.line(corner, bottom[index]!, rim);
  });
}

/** The rungs go down the middle of the volume, square to its thinner side. */
function drawLadder(sketch: Sketch, { center, size }: VolumeSpec): void {
  const across: Vec = size[0] <= size[1] ? [0, size[1] * 0.35, 0] : [size[0] * 0.35, 0, 0];
  const [left, right] = [-1, 1].map((side) => raise(add(center, across, side), -size[2] / 2)) as [Vec, Vec];
  for (const rail of [left, right]) sketch.limb(rail, raise(rail, size[2]), 2, "edge");
  const spacing = Math.max(RUNGS.spacing, size[2] / RUNGS.most);
  for (let height = spacing; height < size[2]; height += spacing)
    sketch.limb(raise(left, height), raise(right, height), 1.3, "edge");
}

function drawTrigger(sketch: Sketch, scene: Scene, volume: VolumeSpec, index: number): void {
  const events = eventsOf(scene.past, "trigger").filter(
    ({ event, age }) => event.volume === index && age < TRIGGER_LIFE,
  );
  const lit = events.length > 0 ? fade(events.at(-1)!.age, TRIGGER_LIFE) : 0;
  drawBox(
    sketch,
    volume,
    { tone: "trigger", alpha: 0.04 + 0.05 * lit },
    { tone: "trigger", dashed: true, width: 1.25 + lit },
  );
  for (const { event, age } of events.slice(-2)) {
    const [text, alpha] = [`${event.begin ? "Begin" : "End"} overlap`, fade(age, TRIGGER_LIFE)];
    sketch.point(event.position, { tone: "trigger", alpha }, event.begin ? "dot" : "ring", 4);
    sketch.label({
      key: `${text} ${index}`,
      at: event.position,
      text,
      tone: "trigger",
      alpha,
      kind: "badge",
      priority: PRIORITY.phase,
    });
  }
}

/** Names a volume's own values. The one that holds the character says what is in force, beside it. */
function drawReadout(sketch: Sketch, { past, subject, crowded }: Scene, volume: VolumeSpec, index: number): void {
  const holding = eventsOf(newest(past), "physics_volume").findLast(({ event }) => event.volume === index)?.event;
  const { terminal_velocity: speed, fluid_friction: friction } = holding ?? volume;
  const parts = [
    speed === undefined ? "" : `TerminalVelocity\u00a0${speed}`,
    friction === undefined ? "" : `FluidFriction\u00a0${friction}`,
    volume.priority ? `Priority\u00a0${volume.priority}` : "",
  ].filter(Boolean);
  if (crowded || (parts.length === 0 && volume.type === "water")) return;
  sketch.label({
    key: `volume ${index}`,
    at: holding ? subject.position : raise(volume.center, volume.size[2] / 2),
    text: [volume.name ?? "Physics volume", parts.join(", ")].filter(Boolean).join(": "),
    tone: "water",
    kind: holding ? "callout" : "measure",
    priority: holding ? PRIORITY.detail : PRIORITY.measure,
  });
}

export const volumes: Layer = {
  draw(sketch, scene) {
    scene.run.volumes.forEach((volume, index) => {
      if (volume.type === "water")
        drawBox(sketch, volume, { tone: "water", alpha: 0.2 }, { tone: "water", alpha: 0.8, width: 1.25 });
      else if (volume.type === "physics")
        drawBox(sketch, volume, { tone: "water", alpha: 0.05 }, { tone: "water", dashed: true, width: 1.25 });
      else if (volume.type === "ladder") drawLadder(sketch, volume);
      else drawTrigger(sketch, scene, volume, index);
      if (volume.type === "water" || volume.type === "physics") drawReadout(sketch, scene, volume, index);
    });
  },
};
