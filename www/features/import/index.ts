// Opens the dialog that suits what was dropped, chosen or pasted.
import { openFile } from "../files/open.js";
import { download } from "../files/save.js";
import type { App } from "../app.js";
import { runJob } from "../../engine/job.js";
import { openCompare } from "./compare.js";
import { openLevel } from "./level.js";
import { openSettings } from "./settings.js";
import { bytesOf } from "./work.js";

export { openCompare, openSettings };
export { gameLog } from "./game-log.js";
export { openCpp } from "./cpp.js";

/** Those that can't be read are here too, since the importer says what to export in their place. */
const LEVELS = [/\.(glb|gltf)$/i, /\.obj$/i, /\.(fbx|blend|umap|uasset|usdz?|dae|stl|ply)$/i];
const TABLES = /\.(csv|tsv|log)$/i;

/** Pasted text comes as a file with no name. */
export async function take(app: App, files: File[]): Promise<void> {
  const level = LEVELS.flatMap((ending) => files.filter(({ name }) => ending.test(name)))[0];
  if (level) return openLevel(app, level, files);
  const file = files[0]!;
  const kind = await runJob("kindOf", [await bytesOf(file)]);
  if (kind === "scenario") await openFile(app, file);
  else if (kind === "level") openLevel(app, file, files);
  else if (kind === "settings") await openSettings(app, file);
  else if (kind === "log" || TABLES.test(file.name)) await openCompare(app, file);
  else if (/\.bin$/i.test(file.name))
    app.notices.refuse(`${file.name} is part of a level. Drop or choose it together with its .gltf.`);
  else
    app.notices.refuse(
      `${file.name || "The pasted text"} is not a scenario, a link, a level, settings or a log of positions.`,
    );
}

export async function exportFrames(app: App): Promise<void> {
  const run = app.runs.current;
  if (!run) return;
  const name = `${run.info.name ?? "scenario"} frames`;
  download(new Blob([(await runJob("framesCsv", [run.pack()])) as Uint8Array<ArrayBuffer>]), name, "csv");
}
