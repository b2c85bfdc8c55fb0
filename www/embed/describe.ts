// The picture in words, for a screen reader.
import { html, type TemplateResult } from "lit";
import { leading } from "../state/explained-tick.js";
import { entryOf } from "../state/focus.js";
import { newest } from "../state/past-moves.js";
import type { Stores } from "../state/stores.js";
import type { Scene } from "../overlays/overlay.js";

const KEYS =
  "P plays and pauses. Comma and full stop step a tick. While paused, left and right step sweep by sweep, and up and down line by line. W, A, S and D move the character, and Space jumps. Escape gives the keys back to the page.";

/** What happens is spoken only while paused and in use, since it changes sixty times a second. */
export function description(
  { selection, playback }: Stores,
  scene: Scene | undefined,
  alt: string | undefined,
  engaged: boolean,
): TemplateResult {
  const info = scene?.run.info;
  const about = alt ?? (info ? `${info.name ?? "A capsule in a level"}. ${info.description ?? ""}` : "");
  const sentence =
    scene && (selection.picked ? entryOf(selection.picked).text : leading(newest(scene.past))?.move.headline);
  const state =
    scene && !playback.playing
      ? `Tick ${scene.run.tick}, ${scene.subject.mode.replace("_", " ")}. ${sentence ?? ""}`
      : "";
  return html`<p class="unseen" id="about">${about} ${KEYS}</p><p class="unseen" aria-live=${engaged ? "polite" : "off"}>${state}</p>`;
}
