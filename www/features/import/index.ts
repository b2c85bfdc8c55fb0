// All that is fetched once something is imported, pasted or compared.
import { download } from "../files/save.js";
import type { App } from "../app.js";
import { runJob } from "../../engine/job.js";

export { exportRecording } from "../replay/open.js";
export { reviewOf } from "../replay/review.js";
export { take, takeAsAsked } from "./arrivals.js";
export { openCompare } from "./compare.js";
export { openCpp } from "./cpp.js";
export { gameLog } from "./game-log.js";
export { openSettings } from "./settings.js";

export async function exportFrames(app: App): Promise<void> {
  const run = app.runs.current;
  if (!run) return;
  const name = `${run.info.name ?? "scenario"} frames`;
  download(new Blob([(await runJob("framesCsv", [run.pack()])) as Uint8Array<ArrayBuffer>]), name, "csv");
}
