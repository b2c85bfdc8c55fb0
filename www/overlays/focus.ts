// One entry of the trace, drawn alone, with the capsule where it then was.
import type { TraceEntry } from "../engine/index.js";
import { covered, entryOf, type Focus, positionAt } from "../state/focus.js";
import { isRealStep } from "../state/past-moves.js";
import type { Tone } from "../lib/palette.js";
import { drawCharacter } from "../render/character.js";
import type { Sketch } from "../render/sketch.js";
import { add, raise, type Vec } from "../lib/vec.js";
import { drawSwept } from "./flat-base.js";
import { VERDICTS } from "./floor-check.js";
import { PRIORITY, type Scene } from "./overlay.js";
import { toneOf } from "./purposes.js";
import { drawLimit, drawPhases } from "./step-up.js";
import { drawNormals, nameNormals } from "./sweeps.js";

/** Seconds of a velocity that its arrow spans. */
const ARROW_TIME = 0.15;

/** The colour that the entry has in the view. */
export function toneOfEntry({ event }: TraceEntry): Tone {
  switch (event.type) {
    case "sweep":
    case "line":
    case "overlap":
      return toneOf(event.purpose);
    case "floor":
      return VERDICTS[event.verdict].tone;
    case "step_up":
      return event.rejection ? "refused" : isRealStep(event) ? "step" : "muted";
    case "slide":
    case "two_wall":
      return "slide";
    case "note":
    case "arrow":
      return "authored";
    case "guard":
      return "ink";
    case "correction":
    case "switched_off":
    case "push_out":
    case "crushed":
      return "refused";
    default:
      return "muted";
  }
}

/** Draws an entry's own marks, and gives the place that its sentence is about. */
export function drawEntry(sketch: Sketch, entry: TraceEntry, position: Vec, alone: boolean): Vec {
  const { event } = entry;
  const pen = { tone: toneOfEntry(entry), width: 2.5 };
  if (event.type === "sweep" || event.type === "line") {
    const { hit } = event;
    const end = hit.blocking ? hit.location : hit.trace_end;
    sketch.arrow(hit.trace_start, end, pen);
    if (alone) sketch.reserve(hit.trace_start, end);
    if (hit.blocking) sketch.line(end, hit.trace_end, { ...pen, dashed: true, width: 1.25 });
    if (event.type === "sweep") {
      drawSwept(sketch, end, event, { ...pen, width: 1.75 }, alone ? 0.08 : 0.02);
      if (alone) drawSwept(sketch, hit.trace_start, event, { ...pen, dashed: true, width: 1, alpha: 0.7 }, 0);
    }
    if (hit.blocking) drawNormals(sketch, event, 1);
    if (hit.blocking && alone) nameNormals(sketch, event, 1);
    return hit.blocking ? hit.impact_point : end;
  }
  if (!alone) return position;
  if (event.type === "step_up") {
    drawPhases(sketch, event, 1, true);
    drawLimit(sketch, event, 1);
    return event.obstacle;
  }
  if (event.type === "floor" && event.floor.blocking) {
    const { impact_point: contact } = event.floor.hit;
    sketch.point(contact, pen);
    sketch.ring([position[0], position[1], contact[2]], event.perch_radius ?? event.capsule.radius, {
      ...pen,
      dashed: event.perch_radius !== undefined,
    });
    return contact;
  }
  if (event.type === "overlap") sketch.capsule(event.position, event.capsule, pen);
  if (event.type === "arrow") sketch.arrow(event.from, event.to, pen);
  if (event.type === "guard") sketch.point(event.position, pen, "ring", 6);
  if (event.type === "constrained") sketch.arrow(position, add(position, event.removed), { ...pen, dashed: true });
  if (event.type === "correction") sketch.arrow(event.before, event.after, pen);
  if (event.type === "proxy_update") sketch.arrow(event.from, event.to, pen);
  if (event.type === "change") sketch.arrow(add(position, event.position, -1), position, pen);
  if (event.type === "server_check") sketch.arrow(event.client, event.server, pen);
  if (event.type === "push_out") sketch.arrow(add(position, event.push, -1), position, pen);
  if (event.type === "velocity") sketch.arrow(position, add(position, event.after, ARROW_TIME), pen);
  else if ("velocity" in event) sketch.arrow(position, add(position, event.velocity, ARROW_TIME), pen);
  else if ("delta" in event) sketch.arrow(position, add(position, event.delta), pen);
  return position;
}

/** Where the capsule was when the focus had run its course. */
export const placeOf = (focus: Focus): Vec => positionAt({ ...focus, index: focus.index + covered(focus).length - 1 });

export function drawFocus(sketch: Sketch, { subject, picture, view }: Scene, focus: Focus): void {
  const [entry, entries] = [entryOf(focus), covered(focus)];
  const position = placeOf(focus);
  for (const other of picture.views[view]!.characters)
    if (other !== subject) drawCharacter(sketch, other, picture.time, "muted");
  drawCharacter(sketch, { ...subject, position: [...position], mesh_position: [...position] }, picture.time, "body");
  const places = entries.map((each) => drawEntry(sketch, each, position, entries.length === 1));
  const at = entries.length === 1 ? places[0]! : raise(position, subject.capsule.half_height);
  sketch.label({ key: "focus", at, text: entry.text, tone: toneOfEntry(entry), priority: PRIORITY.correction });
}
