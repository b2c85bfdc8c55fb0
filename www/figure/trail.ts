// The whole run at once, as a strobe photograph has it: a dot for each tick, so that their spacing shows the speed.
import type { Feature } from "../features/feature.js";

/** Ticks drawn on each side of the present. */
const REACH = 400;
/** The opacity of what is still to come. */
const AHEAD = 0.4;

export const trail: Feature = {
  draw(sketch, { run, followed, view }) {
    if (view !== (run.info.characters[followed]?.owner ?? 0)) return;
    const track = run.track(followed);
    const first = Math.max(run.tick - REACH, 0);
    for (let tick = first; tick < Math.min(track.length, run.tick + REACH); tick++) {
      const pen = { tone: "move", alpha: tick > run.tick ? AHEAD : 1, width: 0.75 } as const;
      if (tick > first) sketch.line(track.point(tick - 1), track.point(tick), pen);
      sketch.point(track.point(tick), pen, "dot", 2);
    }
  },
};
