import { presentationOf } from "../../state/presentation.js";
import type { Stores } from "../../state/stores.js";

/** Milliseconds that a browser gets to begin reading a download. */
const DOWNLOAD_GRACE = 60_000;

const NO_PRESENTATION = { tick: undefined, character: undefined, camera: undefined, overlays: undefined };

/** Saves a file, under a name made of the words in `name`. */
export function download(content: Blob | string, name: string, extension = "json"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = `${
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "scenario"
  }.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE);
}

/** `presented` adds the tick, camera and overlays, as a link has them. It works after a panic too. */
export function saveScenario(stores: Stores, presented = false): void {
  const run = stores.runs.current;
  if (!run) return;
  const presentation = presented ? presentationOf(stores, run) : { ...NO_PRESENTATION, note: run.note };
  stores.notices.guard(
    () => download(run.presented(presentation), run.info.name ?? "scenario"),
    "Could not save the scenario: ",
  );
}
