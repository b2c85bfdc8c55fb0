// The whole run at once, as a strobe photograph has it: a dot for each tick, so that their spacing shows the speed.
import type { Layer } from "./overlay.js";
import { distance, type Vec } from "../lib/vec.js";

/** Ticks drawn on each side of the present. */
const REACH = 400;
/** The opacity of what is still to come. */
const AHEAD = 0.45;
/** CSS pixels. Dots any closer would blot one another out, so a line stands for them. */
const DOT_ROOM = 4;

export const trail: Layer = {
  draw(sketch, { run, followed, view, subject }, lens) {
    if (view !== (run.info.characters[followed]?.owner ?? 0)) return;
    const track = run.track(followed);
    const room = DOT_ROOM / (lens.project(subject.position)?.scale ?? 1);
    let drawn: Vec | undefined;
    for (let tick = Math.max(run.tick - REACH, 0); tick < Math.min(track.length, run.tick + REACH); tick++) {
      const [point, pen] = [track.point(tick), { tone: "move", alpha: tick > run.tick ? AHEAD : 1 } as const];
      if (drawn && distance(drawn, point) < room) continue;
      const crowded = drawn !== undefined && distance(track.point(tick - 1), point) < room;
      if (drawn) sketch.line(drawn, point, { ...pen, width: crowded ? 2.5 : 0.75 });
      if (!crowded) sketch.point(point, pen, "dot", 2);
      drawn = point;
    }
  },
};
