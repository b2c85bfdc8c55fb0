// Works out what each file is, and opens them in turn: a level or a scenario, settings, then a log or a recording.
import { runJob } from "../../engine/job.js";
import type { Kind } from "../../engine/large-module.js";
import type { App } from "../app.js";
import { openFile } from "../files/open.js";
import { openRecording } from "../replay/open.js";
import { openCompare } from "./compare.js";
import { openLevel } from "./level.js";
import { offerOtherUse } from "./offer.js";
import { openSettings } from "./settings.js";
import { ALL_USES, askUse, nameOf, type Outcome, present, type Use, USES } from "./taken.js";
import { bytesOf } from "../files/bytes.js";

/** Those that can't be read are here too, after those that can, since the importer says what to export in their place. */
const LEVELS = [/\.(glb|gltf)$/i, /\.obj$/i, /\.(fbx|blend|umap|uasset|usdz?|dae|stl|ply)$/i];
const BUFFER = /\.bin$/i;
const ARCHIVE = /\.(zip|7z|rar|gz|tgz|tar)$/i;
const WORKBOOK = /\.(xlsx?|ods|numbers)$/i;

/** Names in a list of files, before the rest are counted. */
const MOST_NAMED = 6;

interface Arrival {
  file: File;
  use: Use;
}

/** A picture is known by its type, so that a folder of textures is not read. */
async function kindOf(file: File): Promise<Kind> {
  if (LEVELS.some((ending) => ending.test(file.name))) return "level";
  if (/^(image|audio|video)\//.test(file.type) || BUFFER.test(file.name) || ARCHIVE.test(file.name)) return "binary";
  return runJob("kindOf", [file.name, await bytesOf(file)]);
}

function listed(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function whyUnread(file: File, kind: Kind): string {
  if (BUFFER.test(file.name)) return "is part of a level. Drop or choose it together with its .gltf.";
  if (ARCHIVE.test(file.name)) return "is an archive. Unpack it, and drop the files that it holds.";
  if (WORKBOOK.test(file.name)) return "is a workbook. Save its sheet as CSV.";
  const kinds = "a scenario, a link, a level, settings, a recording or a log of positions";
  return kind === "binary" ? `is a picture or another binary file, and not ${kinds}.` : `is not ${kinds}.`;
}

/** Opens one file, as whatever the user goes on to say that it is. Gives whether it was used. */
async function open(app: App, { file, use }: Arrival, all: File[], others: string[]): Promise<boolean> {
  let outcome: Outcome = use;
  while (typeof outcome === "string") {
    const now: Use = outcome;
    if (now === "scenario" || now === "recording") {
      const opened = await (now === "scenario" ? openFile : openRecording)(app, file);
      if (opened) app.dialogs.current?.close();
      // A recording's positions may be wanted for a comparison.
      if (!opened || now === "recording")
        offerOtherUse(app, () => takeAsAsked(app, file), `It was taken for ${USES[now]}.`);
      return opened;
    }
    outcome = await present(app, file, now, others, (taken) =>
      now === "level" ? openLevel(app, taken, all) : (now === "settings" ? openSettings : openCompare)(app, taken),
    );
  }
  return outcome;
}

/** One level or scenario, since it replaces the run; all settings; and one recording or log. */
function inOrder(kinds: Map<File, Kind>): Arrival[] {
  const rank = ({ name }: File) => LEVELS.findIndex((ending) => ending.test(name));
  const files = [...kinds.keys()].toSorted((a, b) => rank(a) - rank(b));
  const [levels, scenarios, settings, logs, recordings] = ALL_USES.map((use) =>
    files.filter((file) => kinds.get(file) === use).map((file) => ({ file, use })),
  );
  return [...[...levels!, ...scenarios!].slice(0, 1), ...settings!, ...[...recordings!, ...logs!].slice(0, 1)];
}

/** Pasted text comes as a file with no name. */
export async function take(app: App, files: File[]): Promise<void> {
  const kinds = new Map<File, Kind>();
  // oxlint-disable-next-line no-await-in-loop -- Each takes a worker, and the file's size in memory.
  for (const file of files) kinds.set(file, await kindOf(file));
  const queue = inOrder(kinds);
  const isPart = (file: File) => BUFFER.test(file.name) && /\.gl(tf|b)$/i.test(queue[0]?.file.name ?? "");
  const unused = files.filter((file) => !isPart(file) && !queue.some((arrival) => arrival.file === file));
  if (queue.length === 0) {
    const [first, ...rest] = files as [File, ...File[]];
    const also = rest.length > 0 ? ` Not used either: ${listed(rest.map(nameOf))}.` : "";
    app.notices.refuse(`${nameOf(first)} ${whyUnread(first, kinds.get(first)!)}${also}`);
    if (kinds.get(first) === "unknown")
      offerOtherUse(app, () => takeAsAsked(app, first), "If it is one of those, say which.");
    return;
  }
  const withReason = (file: File) =>
    `${file.name} (${Object.hasOwn(USES, kinds.get(file)!) ? "drop it by itself" : "not a kind that is read"})`;
  const left = unused.length > 0 ? [`Not used: ${listed(unused.map(withReason))}.`] : [];
  for (const [index, arrival] of queue.entries()) {
    const later = queue.slice(index + 1).map(({ file, use }) => `${file.name} (${USES[use]})`);
    const others = later.length > 0 ? [`Next: ${listed(later)}.`, ...left] : left;
    // oxlint-disable-next-line no-await-in-loop -- Each applies to the run that the one before has left.
    if (await open(app, arrival, files, others)) continue;
    if (later.length > 0) app.notices.tell({ text: `Not opened either: ${listed(later)}.` });
    return;
  }
  // These have no dialog to say so in.
  if (left[0] && queue.every(({ use }) => use === "scenario" || use === "recording")) app.notices.refuse(left[0]);
}

/** Opens a file as what the user says that it is. */
export async function takeAsAsked(app: App, file: File): Promise<void> {
  app.notices.refuse(undefined);
  const use = await askUse(app, file);
  if (use) await open(app, { file, use }, [file], []);
}
