// A figure fetches each group of marks when it first has a use for one of them. A plain figure needs neither.
import { mayHold } from "../state/past-moves.js";
import { type Layer, MARKED_EVENTS, type Scene } from "./overlay.js";

/** Each once it has been fetched. */
export let traced: typeof import("./trace-layers.js") | undefined;
export let occasional: typeof import("./occasional-layers.js") | undefined;

/** What is drawn without a switch, whenever the level or the moment has it. */
export const layers = (): Layer[] => [...(occasional?.LAYERS ?? []), ...(traced ? [traced.guards] : [])];

export const needsTraceLayers = ({ focus, shows }: Scene): boolean =>
  focus !== undefined || ["sweeps", "floor", "step-up"].some(shows);

export const needsOccasionalLayers = ({ run, picture, past }: Scene): boolean =>
  run.networked ||
  run.script !== undefined ||
  run.info.characters.length > 1 ||
  run.info.annotations + run.exhibits.length + run.volumes.length + run.navMesh.length > 0 ||
  MARKED_EVENTS.some((type) => mayHold(past, type)) ||
  picture.views.some((view) => view.characters.some((each) => each.plane_normal ?? each.actions.length > 0));

export async function fetchTraceLayers(): Promise<void> {
  traced = await import("./trace-layers.js");
}

export async function fetchOccasionalLayers(): Promise<void> {
  occasional = await import("./occasional-layers.js");
}
