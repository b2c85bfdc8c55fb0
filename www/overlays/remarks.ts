// What a game's own code puts in the trace.
import { eventsOf, type PastEvent } from "../state/past-moves.js";
import type { Sketch } from "../render/sketch.js";
import { raise, type Vec } from "../lib/vec.js";
import { latest, LIFE } from "./latest.js";
import { fade, type Layer, PRIORITY, type Scene } from "./overlay.js";

/** A text that holds a changing number is still the same remark. */
const wording = (text: string | undefined) => text?.replaceAll(/-?[\d.]+/g, "");

/** Draws a query, and gives the place for its label. */
function drawQuery(sketch: Sketch, { event }: PastEvent<"sweep" | "line" | "overlap">, alpha: number): Vec {
  const pen = { tone: "authored", alpha } as const;
  if (event.type === "overlap") {
    sketch.capsule(event.position, event.capsule, { ...pen, dashed: !event.blocked }, 0.02);
    return event.position;
  }
  const { blocking, location, trace_start: start, impact_point: contact } = event.hit;
  sketch.line(start, location, { ...pen, dashed: true, width: 1.5 });
  if (event.type === "sweep") sketch.capsule(location, event.capsule, { ...pen, width: 1, dashed: !blocking }, 0.02);
  sketch.point(contact, pen, blocking ? "dot" : "cross");
  return contact;
}

function draw(sketch: Sketch, { past, subject, crowded }: Scene): void {
  const label = (kind: string, text: string, at: Vec, age: number) => {
    if (crowded || !text) return;
    const mark = { key: kind + wording(text), at, text, alpha: fade(age, LIFE), priority: PRIORITY.phase };
    sketch.label({ ...mark, tone: "authored", kind: kind === "note" ? "callout" : "badge" });
  };
  for (const type of ["sweep", "line", "overlap"] as const) {
    for (const query of latest(eventsOf(past, type), ({ event }) => wording(event.label)))
      label(type, query.event.label!, drawQuery(sketch, query, fade(query.age, LIFE)), query.age);
  }
  for (const { event, age } of latest(eventsOf(past, "arrow"), (each) => wording(each.event.label))) {
    sketch.arrow(event.from, event.to, { tone: "authored", alpha: fade(age, LIFE), width: 2.25 });
    label("arrow", event.label, event.to, age);
  }
  for (const { text, move, age } of latest(eventsOf(past, "note"), (each) => wording(each.text)))
    label("note", text, raise(age === 0 ? subject.position : move.end, subject.capsule.half_height), age);
}

export const remarks: Layer = { draw };
