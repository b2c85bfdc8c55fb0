import { clamp, distance, RADIANS, type Vec } from "../lib/vec.js";
import { type Layer, PRIORITY } from "./overlay.js";

/** How far from the focus lettering is shown, in heights of the view and at least in centimetres. */
const TITLE_RANGE = { views: 4, least: 2200 };
const MEASURE_RANGE = { views: 1.5, least: 900 };
/** The share of that range over which it fades. */
const FADE_SHARE = 0.2;

/** Exhibits. A level with more, such as the course once it is edited, is lettered as a map is: where there is room. */
const FEW = 8;

/** Names and measurements on the level. They are always on. */
export const exhibits: Layer = {
  draw(sketch, { run }, { shot }) {
    const breadth = shot.distance * shot.fov * RADIANS;
    const letter = (key: string, text: string, at: Vec, kind: "title" | "measure", kept: boolean) => {
      const { views, least } = kind === "title" ? TITLE_RANGE : MEASURE_RANGE;
      const nearness = 1 - distance(at, shot.focus) / Math.max(least, views * breadth);
      const alpha = clamp(nearness / FADE_SHARE, 0, 1);
      const priority = PRIORITY[kept ? "author" : kind] + nearness;
      if (alpha > 0) sketch.label({ key, at, text, kind, alpha, kept, tone: "ink", priority });
    };
    run.exhibits.forEach(({ name, position, captions }, index) => {
      const isAuthors = index < run.info.own_exhibits && run.info.own_exhibits <= FEW;
      letter(`exhibit ${index}`, name, position, "title", isAuthors);
      captions.forEach((caption, each) =>
        letter(`caption ${index} ${each}`, caption.text, caption.position, "measure", isAuthors),
      );
    });
  },
};
