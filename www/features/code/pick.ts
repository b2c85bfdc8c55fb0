// Picking an entry of a tick, from the tree or the map.
import { clamp } from "../../lib/vec.js";
import { type Focus, isSame, shownTree } from "../../state/focus.js";
import type { Stores } from "../../state/stores.js";

/** CSS pixels kept in sight on each side of the picked line, where there is room. */
const ROOM = 44;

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

/**
 * Brings the picked line, or the station that a move has reached, into the part of its panel that the journey and the code
 * leave clear. It never scrolls the page around it.
 */
export function revealPicked(page: Element): void {
  const picked = page.querySelector(".line[aria-pressed=true]")?.parentElement ?? page.querySelector(".reached");
  if (!picked) return;
  picked.closest("details")?.setAttribute("open", "");
  const [inner, outer] = [picked.getBoundingClientRect(), page.getBoundingClientRect()];
  const top = page.querySelector(".journey")?.getBoundingClientRect().bottom ?? outer.top;
  const bottom = page.querySelector(".source")?.getBoundingClientRect().top ?? outer.bottom;
  const room = clamp((bottom - top - inner.height) / 2, 0, ROOM);
  page.scrollTop += Math.min(inner.top - top - room, Math.max(inner.bottom - bottom + room, 0));
}

/** For `ref`. Lit calls this before the element is in the page. */
export const reveal = (element?: Element): void =>
  queueMicrotask(() => {
    const page = element?.closest(".page");
    if (page) revealPicked(page);
  });
