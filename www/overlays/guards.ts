// Where a guard acted.
import { eventsOf, newest } from "../state/past-moves.js";
import type { Sketch } from "../render/sketch.js";
import { latest, LIFE } from "./latest.js";
import { fade, type Layer, PRIORITY, type Scene } from "./overlay.js";

/** A badge names the guard. On the tick itself, in a still picture, its last sentence says what Unreal would have done. */
function draw(sketch: Sketch, { past, detailed, crowded, shows }: Scene): void {
  if (!["sweeps", "floor", "step-up"].some(shows)) return;
  for (const { event, text, age, tick } of latest(eventsOf(past, "guard"), (each) => each.event.guard)) {
    const pen = { tone: "ink", alpha: fade(age, LIFE) } as const;
    sketch.point(event.position, pen, "ring", 6);
    sketch.point(event.position, pen, "dot", 2);
    if (crowded) continue;
    const label = { ...pen, key: event.guard, at: event.position, priority: PRIORITY.phase - 1 };
    const name = `Guard: ${event.guard.replaceAll("_", " ")}`;
    if (detailed && tick === newest(past)[0]?.tick)
      sketch.label({ ...label, text: `${name}. ${text.split(". ").at(-1)}` });
    else sketch.label({ ...label, text: name, kind: "badge" });
  }
}

export const guards: Layer = { draw };
