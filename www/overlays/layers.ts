// What is drawn without a switch, whenever the level or the moment has it.
import { mayHold } from "../state/past-moves.js";
import { guards } from "./guards.js";
import { moments } from "./moments.js";
import { names } from "./names.js";
import type { Layer, Scene } from "./overlay.js";

const USUAL_LAYERS = [moments, guards, names];

/** Once it has been fetched. */
export let occasional: typeof import("./occasional-layers.js") | undefined;

export const layers = (): Layer[] => [...(occasional?.OCCASIONAL_LAYERS ?? []), ...USUAL_LAYERS];

export const lacksLayers = ({ run, picture, past }: Scene): boolean =>
  !occasional &&
  (run.networked ||
    run.script !== undefined ||
    run.exhibits.length + run.volumes.length + run.navMesh.length > 0 ||
    mayHold(past, "root_motion") ||
    mayHold(past, "root_motion_source") ||
    picture.views.some((view) => view.characters.some((each) => each.plane_normal ?? each.actions.length > 0)));

export async function fetchLayers(): Promise<void> {
  occasional = await import("./occasional-layers.js");
}
