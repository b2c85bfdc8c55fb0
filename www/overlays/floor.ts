import type { Sketch } from "../render/sketch.js";
import { add, atHeight, raise, sub, type Vec } from "../lib/vec.js";
import { drawFlatBase } from "./flat-base.js";
import { floorCheck, gapOf, LOST_FLOOR_LIFE, VERDICTS } from "./floor-check.js";
import { fade, type Layer, PRIORITY, type Scene } from "./overlay.js";
import { toneOf } from "./purposes.js";

function draw(sketch: Sketch, scene: Scene): void {
  const check = floorCheck(scene);
  if (!check) return;
  const { position, capsule, floor, perch_radius, verdict, flat_base } = check.event;
  const alpha = check.current ? 1 : fade(check.age, LOST_FLOOR_LIFE);
  // The capsule is drawn between two ticks. The marks go with it, or they would flicker beside it.
  const shift =
    check.current && !scene.detailed ? atHeight(sub(scene.subject.position, position), 0) : ([0, 0, 0] as const);
  const moved = (point: Vec) => add(point, shift);
  const { text, tone } = VERDICTS[verdict];
  const routine = verdict === "walkable";

  for (const query of check.queries) {
    const { hit } = query;
    const pen = { tone: toneOf(query.purpose), alpha };
    const end = hit.blocking ? hit.location : hit.trace_end;
    if (query.type === "line") {
      sketch.line(moved(hit.trace_start), moved(end), { ...pen, dashed: true });
      sketch.point(moved(end), pen, hit.blocking ? "dot" : "cross");
      continue;
    }
    const foot = (centre: Vec) => moved(raise(centre, -query.capsule.half_height));
    sketch.arrow(foot(hit.trace_start), foot(hit.trace_end), { ...pen, width: 1.5 });
    if (query.flat_base) {
      // One that began inside something is tried again, and would only hide the box that counts.
      if (!hit.start_penetrating || query === check.queries.at(-1))
        drawFlatBase(sketch, moved(end), query.flat_base, { ...pen, dashed: !hit.blocking }, capsule.radius);
      continue;
    }
    // An ordinary floor sweep ends 2 cm below the capsule, where its outline would only blur the real one.
    if (query.purpose !== "floor" || !floor.walkable) {
      sketch.capsule(
        moved(end),
        query.capsule,
        { ...pen, dashed: !hit.blocking },
        query.purpose === "perch" ? 0.08 : 0.02,
      );
    }
  }

  const touching = floor.blocking || verdict === "perch_refused";
  const level = moved(atHeight(position, touching ? floor.hit.impact_point[2] : position[2] - capsule.half_height));
  if (!flat_base) sketch.ring(level, capsule.radius, { tone: tone === "refused" ? tone : "floor", alpha, width: 1.75 });
  if (perch_radius !== undefined) sketch.ring(level, perch_radius, { tone: "perch", alpha, dashed: true });
  const contact = touching ? moved(floor.hit.impact_point) : level;
  sketch.point(contact, { tone, alpha }, floor.walkable ? "dot" : "cross", floor.walkable ? 3.5 : 5);
  if (scene.detailed || !(routine || scene.crowded)) {
    const gap = floor.walkable ? `, gap ${gapOf(check.event).toFixed(2)} cm` : "";
    const said = (flat_base ? `Flat base: ${text.toLowerCase()}` : text) + gap;
    sketch.label({ key: "floor", at: contact, text: said, tone, alpha, priority: PRIORITY.verdict - 1 });
  }
}

export const floor: Layer = {
  legend: () => [
    { glyph: "arrow", tone: "floor", text: "Floor sweep" },
    { glyph: "dashes", tone: "floor", text: "Line trace" },
    { glyph: "ring", tone: "perch", text: "Perch radius" },
    { glyph: "capsule", tone: "perch", text: "Perch capsule" },
    { glyph: "hatch", tone: "refused", text: "Too steep to walk" },
  ],
  draw,
};
