// Opens the dialog that suits what was dropped, chosen or pasted.
import { download, openFile } from "../lab/files.js";
import type { Lab } from "../lab/lab.js";
import { runJob } from "../tools/job.js";
import { openCompare } from "./compare.js";
import { openLevel } from "./level.js";
import { openSettings } from "./settings.js";
import { bytesOf } from "./work.js";

export { openCompare, openSettings };
export { openCpp } from "./cpp.js";

/** Those that can't be read are here too, since the importer says what to export in their place. */
const LEVELS = [/\.(glb|gltf)$/i, /\.obj$/i, /\.(fbx|blend|umap|uasset|usdz?|dae|stl|ply)$/i];
const TABLES = /\.(csv|tsv|log)$/i;

/** Pasted text comes as a file with no name. */
export async function take(lab: Lab, files: File[]): Promise<void> {
  const level = LEVELS.flatMap((ending) => files.filter(({ name }) => ending.test(name)))[0];
  if (level) return openLevel(lab, level, files);
  const file = files[0]!;
  const kind = await runJob("kindOf", [await bytesOf(file)]);
  if (kind === "scenario") await openFile(lab, file);
  else if (kind === "level") openLevel(lab, file, files);
  else if (kind === "settings") await openSettings(lab, file);
  else if (kind === "log" || TABLES.test(file.name)) await openCompare(lab, file);
  else if (/\.bin$/i.test(file.name)) lab.notice = `${file.name} is part of a level. Drop or choose it together with its .gltf.`;
  else lab.notice = `${file.name || "The pasted text"} is not a scenario, a link, a level, settings or a log of positions.`;
}

export async function exportFrames(lab: Lab): Promise<void> {
  const { run } = lab;
  if (!run) return;
  const name = `${run.info.name ?? "scenario"} frames`;
  download(new Blob([(await runJob("framesCsv", [run.scenario()])) as Uint8Array<ArrayBuffer>]), name, "csv");
}
