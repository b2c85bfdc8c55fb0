// What a question can ask about, and how two runs are compared. The page and the tests both use it.

const apart = (a, b) => Math.hypot(...a.map((part, axis) => part - b[axis]));

/** Each takes one character's frames in one view, up to the question's time. `same` is the largest difference that counts as none. */
export const MEASURES = {
  x: { unit: "cm", same: 3, of: (frames) => frames.at(-1).position[0] - frames[0].position[0] },
  top: {
    unit: "cm",
    same: 2,
    of: (frames) => Math.max(...frames.map(({ position }) => position[2])) - frames[0].position[2],
  },
  air: { unit: "ticks", same: 0, of: (frames) => frames.filter(({ mode }) => mode === "falling").length },
  lag: {
    unit: "cm",
    same: 1,
    of: (frames) => Math.max(...frames.map(({ position, mesh_position }) => apart(position, mesh_position))),
  },
  corrections: { unit: "corrections", same: 0, of: (frames) => frames.at(-1).corrections },
};

/** In the order of a question's answers. */
export const OUTCOMES = ["less", "same", "more"];

export const outcomeOf = (measure, before, after) =>
  Math.abs(after - before) <= MEASURES[measure].same ? "same" : after < before ? "less" : "more";
