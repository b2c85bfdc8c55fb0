import type { Stores } from "../state/stores.js";

/** What filming needs of one of our own elements, such as the Embed dialog's preview. */
export interface Filmable {
  readonly app: Stores;
  /** While it is being filmed, time passes only in `snapshot`. */
  setFilming(filming: boolean): void;
  snapshot(seconds?: number): HTMLCanvasElement;
}

export const filmables = new WeakMap<HTMLElement, Filmable>();
