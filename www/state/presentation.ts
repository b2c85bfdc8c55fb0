// How a run is being looked at, which a link, a file or a draft carries with it.
import type { Presentation } from "../engine/index.js";
import type { Run } from "./run.js";
import type { Stores } from "./stores.js";

export function presentationOf({ selection, camera, views }: Stores, run: Run): Presentation {
  return {
    tick: Math.min(run.shownTick, run.end),
    character: run.info.characters[selection.followed]?.name,
    camera: camera.spec(selection.homeView),
    overlays: views.overlays,
    note: run.note || undefined,
  };
}

/** Shows the open run as a presentation asks. It plays, unless that names a tick to look at. */
export function present(
  { runs, selection, camera, views, playback }: Stores,
  presentation: Presentation,
  autoplay = true,
): void {
  const { tick, character, overlays } = presentation;
  if (overlays) views.setOverlays(overlays);
  selection.followNamed(character);
  const spawn = runs.current?.spawns[selection.followed];
  if (presentation.camera) camera.adopt(presentation.camera, spawn?.capsule.half_height ?? 1, spawn?.yaw);
  else camera.standAside();
  playback.setPlaying(autoplay && tick === undefined);
  if (tick !== undefined) playback.travel(tick);
}

/** Pauses at a tick, with the character in sight wherever the camera had been left. */
export function goTo({ playback, camera }: Stores, tick: number): void {
  playback.setPlaying(false);
  playback.travel(tick);
  camera.recentre();
}
