// The magnified side section: the capsule's foot in the level, and a loupe on the floor gap.
import { type FloorCheck, floorCheck, gapOf, VERDICTS } from "../floor-check.js";
import { reachAlong } from "../flat-base.js";
import type { Scene } from "../overlay.js";
import type { Palette } from "../../lib/palette.js";
import type { Rect } from "../../render/lens.js";
import { pixelRatio } from "../../render/quality.js";
import { clamp, dot, flatLength, heading, raise, sub, type Vec, yawOf } from "../../lib/vec.js";
import { drawFocusSection } from "./focus.js";
import { Plot } from "./plot.js";
import { type Cut, type Point, type Profile, slice } from "./slice.js";

/** Centimetres: the gap within which a walking capsule is left alone. */
const BAND = { low: 1.9, high: 2.4 };
/** Centimetres from the axis. A nearer contact gives no direction to cut in. */
const OFF_AXIS = 0.5;
/** The foot's window: its share of the width, and its own width in capsule radii. */
const FOOT = { share: 0.6, radii: 3.5 };
/** Centimetres from the top of the loupe to its bottom. */
const LOUPE_SPAN = 6.5;
const GUTTER_PX = 6;

type Reading = Pick<FloorCheck["event"], "position" | "capsule" | "floor">;

/** Through the axis and the contact, turned so that the character faces right. */
function cutThrough({ position, capsule, floor }: Reading, yaw: number): Cut {
  const offset = sub(floor.hit.impact_point, position);
  const toward = floor.hit.blocking && flatLength(offset) > OFF_AXIS ? yawOf(offset) : yaw;
  const along = heading(dot(heading(toward), heading(yaw)) < 0 ? toward + 180 : toward);
  return { origin: raise(position, -capsule.half_height), along, reach: capsule.radius * FOOT.radii };
}

/** The box that decided, held level with the feet, so that the floor gap shows under it. */
function drawFlatBase(plot: Plot, check: FloorCheck | undefined, along: Vec): void {
  const sweep = check?.queries.findLast((query) => query.type === "sweep" && query.purpose !== "perch");
  if (sweep?.type !== "sweep" || !sweep.flat_base) return;
  const { half_height: height } = check!.event.capsule;
  plot.box([0, height], [reachAlong(sweep.flat_base, along), height], "floor", !sweep.hit.blocking);
}

function drawFoot(
  plot: Plot,
  reading: Reading,
  check: FloorCheck | undefined,
  along: Vec,
  flat: (at: Vec) => Point,
): void {
  const { capsule, position, floor } = reading;
  plot.capsule(flat(position), capsule, "body");
  plot.line(
    [
      [0, capsule.half_height * 2],
      [0, 0],
    ],
    "muted",
    0.6,
    true,
  );
  for (const query of check?.queries ?? []) {
    const end = flat(query.hit.blocking ? query.hit.location : query.hit.trace_end);
    if (query.type === "line")
      plot.line([flat(query.hit.trace_start), end], query.purpose === "perch" ? "perch" : "floor", 1.4, true);
    else if (query.purpose === "perch") plot.swept(end, query, along, "perch", !query.hit.blocking);
  }
  const perch = check?.event.perch_radius;
  if (perch !== undefined) {
    for (const side of [-perch, perch])
      plot.line(
        [
          [side, capsule.radius],
          [side, -capsule.radius / 4],
        ],
        "perch",
        1,
        true,
      );
  }
  if (floor.hit.blocking) plot.dot(flat(floor.hit.impact_point), check ? VERDICTS[check.event.verdict].tone : "floor");
}

function drawLoupe(plot: Plot, reading: Reading, [x, y]: Point): void {
  const { rect } = plot;
  const [left, right] = [x - rect.width / plot.scale, x + rect.width / plot.scale];
  plot.area(
    [
      [left, y + BAND.low],
      [right, y + BAND.low],
      [right, y + BAND.high],
      [left, y + BAND.high],
    ],
    "floor",
    0.25,
  );
  plot.capsule([0, reading.capsule.half_height], reading.capsule, "body");
  const top = y + gapOf(reading);
  plot.line(
    [
      [x, y],
      [x, top],
    ],
    "floor",
    1.6,
  );
  plot.line(
    [
      [x - 0.2, top],
      [x + 0.2, top],
    ],
    "floor",
    1.6,
  );
  plot.dot([x, y], "floor");
  plot.text(String(BAND.high), rect.x + rect.width - 4, plot.pixel([x, y + BAND.high])[1] - 6, "floor", "right");
  plot.text(String(BAND.low), rect.x + rect.width - 4, plot.pixel([x, y + BAND.low])[1] + 7, "floor", "right");
}

function prepare(canvas: HTMLCanvasElement, size: Rect): CanvasRenderingContext2D {
  const [context, ratio] = [canvas.getContext("2d")!, pixelRatio()];
  const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, size.width, size.height);
  return context;
}

export function drawSection(canvas: HTMLCanvasElement, size: Rect, scene: Scene, palette: Palette): void {
  const context = prepare(canvas, size);
  if (scene.focus) return drawFocusSection(context, size, scene, scene.focus, palette);
  const check = floorCheck(scene);
  const reading: Reading = check?.event ?? scene.subject;
  const { floor, capsule } = reading;
  const cut = cutThrough(reading, scene.subject.yaw);
  const flat = (at: Vec): Point => [dot(sub(at, cut.origin), cut.along), at[2] - cut.origin[2]];
  const profiles: Profile[] = slice(scene.run.shapes, scene.picture.views[scene.view]!.shapes, cut);

  const split = Math.round(size.width * FOOT.share);
  const footRect = { x: 0, y: 0, width: split, height: size.height };
  const foot = new Plot(context, palette, footRect, [0, capsule.radius * 0.3], split / (capsule.radius * FOOT.radii));
  const contact: Point =
    floor.line_trace || !floor.blocking
      ? [0, floor.blocking ? -floor.line_dist : -BAND.high]
      : flat(floor.hit.impact_point);
  const loupeRect = { x: split + GUTTER_PX, y: 0, width: size.width - split - GUTTER_PX, height: size.height };
  // After a step down the gap is wide for a tick; the loupe stays on the floor.
  const centre: Point = [contact[0], contact[1] + clamp(gapOf(reading), BAND.low, BAND.high) * 0.7];
  const loupe = new Plot(context, palette, loupeRect, centre, size.height / LOUPE_SPAN);

  foot.within(() => {
    foot.level(profiles);
    drawFlatBase(foot, check, cut.along);
    drawFoot(foot, reading, check, cut.along, flat);
    const [w, h] = [loupeRect.width / loupe.scale / 2, LOUPE_SPAN / 2];
    const [x, y] = centre;
    if (floor.blocking)
      foot.line(
        [
          [x - w, y - h],
          [x + w, y - h],
          [x + w, y + h],
          [x - w, y + h],
          [x - w, y - h],
        ],
        "ink",
        0.8,
      );
  });
  loupe.within(() => {
    if (!floor.blocking)
      return loupe.text("no contact", loupeRect.x + loupeRect.width / 2, size.height / 2, "muted", "center");
    loupe.level(profiles);
    drawFlatBase(loupe, check, cut.along);
    drawLoupe(loupe, reading, contact);
    loupe.text(`×${(loupe.scale / foot.scale).toFixed(0)}`, loupeRect.x + 5, 10, "muted");
  });
}
