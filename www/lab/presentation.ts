// How a run is being looked at, which a link, a file or a draft carries with it.
import type { OverlayName, Presentation } from "../engine.js";
import { OVERLAYS } from "../overlays/index.js";
import type { Lab } from "./lab.js";
import type { Run } from "./run.js";

export function presentationOf(lab: Lab, run: Run): Presentation {
  return {
    tick: run.tick,
    character: run.info.characters[lab.followed]?.name,
    camera: lab.camera.spec(lab.homeView),
    overlays: OVERLAYS.map(({ id }) => id as OverlayName).filter((id) => lab.shows(id)),
    note: run.origin.note || undefined,
  };
}

/** Shows the present run as its scenario asks. It plays, unless that names a tick to look at. */
export function present(lab: Lab, { tick, character, camera, overlays }: Presentation, autoplay = true): void {
  if (overlays) lab.overlays = new Set(overlays);
  lab.followed = Math.max(lab.run?.info.characters.findIndex(({ name }) => name === character) ?? 0, 0);
  if (camera) lab.camera.adopt(camera, lab.run?.spawns[lab.followed]?.capsule.half_height ?? 1);
  lab.setPlaying(autoplay && tick === undefined);
  if (tick !== undefined) lab.travel(tick);
}
