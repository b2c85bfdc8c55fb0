// An author's labels, arrows and dimension lines.
import type { Annotation, ParamValue } from "../engine/index.js";
import { allSettings } from "../engine/settings.js";
import { add, cross, distance, flatLength, sub, type Vec } from "../lib/vec.js";
import type { Lens } from "../render/lens.js";
import type { Sketch } from "../render/sketch.js";
import { modeTitle, shown } from "../ui/names.js";
import { placeOf } from "./anchors.js";
import { type Layer, PRIORITY, type Scene } from "./overlay.js";

const PEN = { tone: "ink", width: 2, front: true } as const;
/** CSS pixels that a dimension's end marks reach to each side. */
const END_MARK = 6;
/** `{speed}`, or `{speed:2}` for two decimals. */
const QUOTE = /\{([^{}:]+)(?::(\d))?\}/g;

/** `length` is that of the annotation's own line. */
function valueOf(
  name: string,
  { run, subject, followed, view }: Scene,
  length: number | undefined,
): ParamValue | undefined {
  const [[x, y, z], [vx, vy, vz]] = [subject.position, subject.velocity];
  const live: Record<string, ParamValue | undefined> = {
    x,
    y,
    z,
    vx,
    vy,
    vz,
    length,
    speed: flatLength(subject.velocity),
    feet: z - subject.capsule.half_height,
    gap: subject.floor.floor_dist,
    mode: modeTitle(subject, run.script?.modes),
    tick: run.tick,
    time: run.tick / run.info.tick_rate,
    corrections: subject.corrections,
  };
  if (Object.hasOwn(live, name)) return live[name];
  if (/^state\.\w+$/.test(name))
    return run.frames()[view * run.info.characters.length + followed]?.state?.[name.slice("state.".length)];
  return run.setting(followed, allSettings().find((each) => each.unreal_name === name)?.name ?? name);
}

/** A name that means nothing stays as it was typed. */
const filledIn = (text: string, scene: Scene, length: number | undefined): string =>
  text.replaceAll(QUOTE, (typed, name: string, places: string | undefined) => {
    const value = valueOf(name, scene, length);
    if (typeof value !== "number") return value === undefined ? typed : shown(value);
    return places ? value.toFixed(Number(places)) : String(Number(value.toFixed(Math.abs(value) < 10 ? 2 : 1)));
  });

function drawDimension(sketch: Sketch, from: Vec, to: Vec, lens: Lens): void {
  sketch.line(from, to, PEN);
  for (const end of [from, to]) {
    const across = cross(sub(to, from), sub(end, lens.eye));
    const reach = END_MARK / (lens.project(end)?.scale ?? Infinity) / (Math.hypot(...across) || 1);
    sketch.line(add(end, across, -reach), add(end, across, reach), PEN);
  }
}

function drawAnnotation(
  sketch: Sketch,
  scene: Scene,
  lens: Lens,
  { type, text, at, to }: Annotation,
  key: string,
): void {
  const [from, end] = [placeOf(at, scene), to && placeOf(to, scene)];
  if (!from || (to && !end)) return;
  if (!end) sketch.point(from, PEN);
  else if (type === "arrow") sketch.arrow(from, end, PEN);
  else drawDimension(sketch, from, end, lens);
  const words = filledIn(text || (type === "dimension" ? "{length} cm" : ""), scene, end && distance(from, end));
  const place = end && type === "dimension" ? add(from, sub(end, from), 0.5) : from;
  if (words.trim()) sketch.label({ key, at: place, text: words, tone: "ink", priority: PRIORITY.author, kept: true });
}

export const annotations: Layer = {
  draw(sketch, scene, lens) {
    const { run } = scene;
    if (run.info.annotations === 0) return;
    run.authored[0].forEach((each, index) => {
      if (run.tick >= (each.first_tick ?? 0) && run.tick <= (each.last_tick ?? Infinity))
        drawAnnotation(sketch, scene, lens, each, `annotation ${index}`);
    });
  },
};
