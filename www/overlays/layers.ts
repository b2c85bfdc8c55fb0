// What is drawn without a switch, whenever the level or the moment has it. None of it holds up a figure's first frame.
import { mayHold } from "../state/past-moves.js";
import type { Layer, Scene } from "./overlay.js";

/** Each once it has been fetched: what any run may come to need, and what only some have. */
export let usual: typeof import("./usual-layers.js") | undefined;
export let occasional: typeof import("./occasional-layers.js") | undefined;

export const layers = (): Layer[] => [...(occasional?.OCCASIONAL_LAYERS ?? []), ...(usual?.USUAL_LAYERS ?? [])];

export const lacksOccasionalLayers = ({ run, picture, past }: Scene): boolean =>
  !occasional &&
  (run.networked ||
    run.script !== undefined ||
    run.exhibits.length + run.volumes.length + run.navMesh.length > 0 ||
    mayHold(past, "root_motion") ||
    mayHold(past, "root_motion_source") ||
    picture.views.some((view) => view.characters.some((each) => each.plane_normal ?? each.actions.length > 0)));

export async function fetchUsualLayers(): Promise<void> {
  usual = await import("./usual-layers.js");
}

export async function fetchOccasionalLayers(): Promise<void> {
  occasional = await import("./occasional-layers.js");
}
