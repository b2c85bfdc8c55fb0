// The side section of one sweep: the capsule before and after, and a loupe on the contact.
import { covered, type Focus, positionAt } from "../../state/focus.js";
import { toneOfEntry } from "../focus.js";
import type { Scene } from "../overlay.js";
import type { Palette } from "../../lib/palette.js";
import type { Rect } from "../../render/lens.js";
import { add, dot, flatLength, heading, raise, sub, type Vec, yawOf } from "../../lib/vec.js";
import { Plot } from "./plot.js";
import { type Point, slice } from "./slice.js";

/** Centimetres from the axis. A nearer contact, or a shorter move, gives no direction to cut in. */
const OFF_AXIS = 0.5;
/** The whole view's share of the width, and its height in capsule radii. */
const WHOLE = { share: 0.6, radii: 4.2 };
/** Centimetres from the top of the loupe to its bottom. */
const LOUPE_SPAN = 6.5;
const GUTTER_PX = 6;

export function drawFocusSection(
  context: CanvasRenderingContext2D,
  size: Rect,
  scene: Scene,
  focus: Focus,
  palette: Palette,
): void {
  const entries = covered(focus);
  const position = positionAt({ ...focus, index: focus.index + entries.length - 1 });
  // A decision is shown with the query that it was made from.
  const upToHere = focus.move.entries.slice(0, focus.index + entries.length);
  const entry = upToHere.findLast(({ event }) => event.type === "sweep" || event.type === "line");
  const query = entry?.event.type === "sweep" || entry?.event.type === "line" ? entry.event : undefined;
  const { capsule, yaw } = scene.subject;
  const hit = query?.hit;
  const ways = hit
    ? [...(hit.blocking ? [sub(hit.impact_point, hit.location)] : []), sub(hit.trace_end, hit.trace_start)]
    : [];
  const way = ways.find((each) => flatLength(each) > OFF_AXIS);
  const toward = way ? yawOf(way) : yaw;
  const along = heading(dot(heading(toward), heading(yaw)) < 0 ? toward + 180 : toward);
  const cut = { origin: raise(position, -capsule.half_height), along, reach: capsule.radius * WHOLE.radii * 1.5 };
  const flat = (at: Vec): Point => [dot(sub(at, cut.origin), along), at[2] - cut.origin[2]];
  const profiles = slice(scene.run.shapes, scene.picture.views[scene.view]!.shapes, cut);
  const tone = entry ? toneOfEntry(entry) : "muted";

  const draw = (plot: Plot, arrow: number): void => {
    plot.level(profiles);
    plot.capsule(flat(position), capsule, "body");
    if (!query || !hit) return;
    const end = hit.blocking ? hit.location : hit.trace_end;
    if (query.type === "sweep") {
      plot.swept(flat(hit.trace_start), query, along, tone, true);
      plot.swept(flat(end), query, along, tone);
    } else plot.line([flat(hit.trace_start), flat(end)], tone, 1.4, true);
    if (!hit.blocking) return;
    plot.line([flat(hit.impact_point), flat(add(hit.impact_point, hit.normal, arrow))], tone, 1.6);
    plot.line([flat(hit.impact_point), flat(add(hit.impact_point, hit.impact_normal, arrow * 1.5))], tone, 1, true);
    plot.dot(flat(hit.impact_point), tone);
  };
  const split = Math.round(size.width * WHOLE.share);
  const whole = new Plot(
    context,
    palette,
    { ...size, x: 0, y: 0, width: split },
    [0, capsule.radius * 0.6],
    size.height / (capsule.radius * WHOLE.radii),
  );
  const loupeRect = { x: split + GUTTER_PX, y: 0, width: size.width - split - GUTTER_PX, height: size.height };
  const loupe = new Plot(context, palette, loupeRect, hit ? flat(hit.impact_point) : [0, 0], size.height / LOUPE_SPAN);
  whole.within(() => draw(whole, capsule.radius * 0.6));
  loupe.within(() => {
    if (!hit?.blocking)
      return loupe.text("no contact", loupeRect.x + loupeRect.width / 2, size.height / 2, "muted", "center");
    draw(loupe, LOUPE_SPAN / 4);
    loupe.text(`×${(loupe.scale / whole.scale).toFixed(0)}`, loupeRect.x + 5, 10, "muted");
  });
}
