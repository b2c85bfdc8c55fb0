// Picking an entry of a tick, from the tree or the map.
import { type Focus, isSame, shownTree } from "../../state/focus.js";
import type { Stores } from "../../state/stores.js";

/** Pauses, at the entry's tick if the view has left that behind. Picking it again lets it go. */
export function pickEntry({ playback, selection, runs }: Stores, focus: Focus): void {
  if (isSame(selection.picked, focus)) return selection.pick(undefined);
  playback.setPlaying(false);
  runs.attempt((run) => {
    const { view, character } = focus.move;
    if (run.tick !== focus.tick && shownTree(run, view, character).tick !== focus.tick) playback.seek(focus.tick);
    selection.pick(focus);
  });
}

/** Brings the picked line into the part of its panel that the code leaves clear. It never scrolls the page around it. */
export function revealPicked(page: Element): void {
  const picked = page.querySelector(".tree .line[aria-pressed=true]")?.parentElement;
  if (!picked) return;
  const [inner, outer] = [picked.getBoundingClientRect(), page.getBoundingClientRect()];
  const bottom = page.querySelector(".source")?.getBoundingClientRect().top ?? outer.bottom;
  page.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - bottom, 0));
}

/** For `ref`. Lit calls this before the element is in the page. */
export const reveal = (element?: Element): void =>
  queueMicrotask(() => {
    const page = element?.closest(".page");
    if (page) revealPicked(page);
  });
