import type { Run } from "../../state/run.js";

/** Ticks between which a run disagrees with its recording of the real game. */
export const bands = new WeakMap<Run, { from: number; to: number }[]>();
