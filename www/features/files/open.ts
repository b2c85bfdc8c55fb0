// Opens scenarios from files, links and presets.
import { checkFileSize, decodeFile, loadEngine } from "../../engine/index.js";
import { openRun } from "../../state/open.js";
import type { Run } from "../../state/run.js";
import type { Stores } from "../../state/stores.js";
import { bytesOf } from "./bytes.js";
import { fetchScenario } from "./fetch.js";
import { buildInWorker, LARGE_SCENARIO } from "./large.js";

/** Gives whether it opened. Pasted text has no name. */
export async function openFile(stores: Stores, file: File): Promise<boolean> {
  const run = await openRun(stores, { name: file.name || "the pasted scenario" }, async () => {
    await loadEngine();
    checkFileSize(file.size);
    const bytes = await bytesOf(file);
    return bytes.length > LARGE_SCENARIO ? buildInWorker(stores, bytes, false) : { text: decodeFile(bytes) };
  });
  return run !== undefined;
}

/** Says whether the replay matches the sender's, once enough of it has been simulated. */
function reportReplay(stores: Stores, run: Run): void {
  if (stores.runs.working !== run) return;
  const [matched, text] = run.takeReplay() ?? [];
  if (matched) stores.notices.tell({ text: text! });
  else if (text) stores.notices.refuse(text);
  else if (run.surveyed < run.end && !run.full) requestAnimationFrame(() => reportReplay(stores, run));
}

/** Gives whether it opened. */
export async function openLink(stores: Stores, link: string): Promise<boolean> {
  const run = await openRun(stores, { name: "the link", origin: { repeatable: true, finite: true } }, () => ({ link }));
  if (run) reportReplay(stores, run);
  return run !== undefined;
}

/** Counts presets asked for, so that a slow one cannot replace a later one. */
let presetsAsked = 0;

/** Plays a preset. A run that could not be made again is kept. */
export async function openPreset(stores: Stores, preset: string, url: string): Promise<void> {
  const asked = ++presetsAsked;
  await openRun(
    stores,
    { name: "the preset", origin: { repeatable: true, preset }, isWanted: () => asked === presetsAsked },
    () => fetchScenario(url),
  );
}
