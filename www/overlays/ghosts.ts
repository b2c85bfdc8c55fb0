// Other paths, drawn beside the run's own: an earlier run, another tick rate, a log from a game.
import { PRIORITY, type Scene } from "./overlay.js";
import type { Pen, Sketch } from "../render/sketch.js";
import { add, distance, raise, sub, type Vec } from "../lib/vec.js";
import type { Path } from "../state/track.js";

export interface Ghost {
  label: string;
  path(): Path;
  /** Where it parts from the run, and what to say there. */
  mark?: { at: Vec; text: string } | undefined;
}

/** Seconds of path drawn before and after the present. */
const WINDOW = 3;
/** A path is drawn with at most this many lines, whatever its tick rate. */
const MAX_LINES = 180;
/** Centimetres. A ghost nearer than this would only blur the character. */
const APART = 1.5;
/** Centimetres. A longer line is a teleport. */
const MAX_LINE = 400;

/** The first index that is not before a time. */
function indexAt(path: Path, time: number): number {
  let [low, high] = [0, path.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (path.time(middle) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where a path is at a time. Undefined outside it. */
export function pointAt(path: Path, time: number): Vec | undefined {
  const index = indexAt(path, time);
  if (index >= path.length || (index === 0 && path.time(0) > time)) return undefined;
  if (index === 0) return path.point(0);
  const share = (path.time(index) - time) / (path.time(index) - path.time(index - 1));
  return add(path.point(index), sub(path.point(index - 1), path.point(index)), share);
}

export function drawPath(sketch: Sketch, path: Path, time: number, pen: Pen): void {
  const [first, last] = [indexAt(path, time - WINDOW), Math.min(indexAt(path, time + WINDOW), path.length - 1)];
  const stride = Math.max(1, Math.ceil((last - first) / MAX_LINES));
  // Starting on a multiple keeps the corners still as time passes.
  for (let index = first - (first % stride); index + stride <= last; index += stride) {
    const [from, to] = [path.point(index), path.point(index + stride)];
    if (distance(from, to) < MAX_LINE)
      sketch.line(from, to, { ...pen, alpha: 0.9 * (1 - Math.abs(path.time(index) - time) / WINDOW) ** 0.5 || 0 });
  }
}

export function drawGhosts(
  sketch: Sketch,
  { run, followed, subject, view, time }: Scene,
  ghosts: Map<string, Ghost>,
): void {
  if (ghosts.size === 0 || view !== (run.info.characters[followed]?.owner ?? 0)) return;
  drawPath(sketch, run.track(followed), time, { tone: "move", width: 2 });
  for (const [key, { label, path, mark }] of ghosts) {
    drawPath(sketch, path(), time, { tone: "ghost", width: 2 });
    const at = pointAt(path(), time);
    const apart = at ? distance(at, subject.position) : 0;
    if (at && apart > APART) {
      sketch.capsule(at, subject.capsule, { tone: "ghost", dashed: true, width: 1.5 }, 0.08);
      const text = `${label} · ${apart.toFixed(apart < 10 ? 1 : 0)} cm`;
      sketch.label({
        key: `ghost ${key}`,
        at: raise(at, subject.capsule.half_height),
        text,
        tone: "ghost",
        kind: "badge",
        priority: PRIORITY.ghost,
      });
    }
    if (!mark) continue;
    sketch.point(mark.at, { tone: "ghost", width: 2.5 }, "ring", 7);
    sketch.label({
      key: `divergence ${key}`,
      at: mark.at,
      text: mark.text,
      tone: "ghost",
      priority: PRIORITY.ghost + 1,
    });
  }
}
