import { bake, checkFileSize, decodeFile, loadEngine, OpenedLink } from "../engine.js";
import { type Lab, messageOf } from "./lab.js";
import { presentationOf } from "./presentation.js";
import type { Origin, Run } from "./run.js";

/** Milliseconds that a browser gets to begin reading a download. */
const DOWNLOAD_GRACE = 60_000;

const NO_PRESENTATION = { tick: undefined, character: undefined, camera: undefined, overlays: undefined };

export async function fetchScenario(url: string): Promise<string> {
  const [response] = await Promise.all([fetch(url), loadEngine()]);
  if (!response.ok) throw new Error(`the server answered ${response.status}.`);
  return bake(decodeFile(new Uint8Array(await response.arrayBuffer())));
}

/** Opens what `read` gives. If that fails, the present run stays as it was. Gives whether it opened. */
export async function openText(lab: Lab, name: string, read: () => string | Promise<string>, origin?: Origin): Promise<boolean> {
  const [context, before] = [`Could not open ${name}: `, lab.run];
  try {
    await loadEngine();
    const source = await bake(await read());
    lab.guard(() => lab.adopt(source, origin), context);
  } catch (error) {
    lab.notice = context + messageOf(error);
    lab.changed();
  }
  return lab.run !== before;
}

export async function openFile(lab: Lab, file: File): Promise<boolean> {
  return openText(lab, file.name, async () => {
    checkFileSize(file.size);
    return decodeFile(new Uint8Array(await file.arrayBuffer()));
  });
}

/** Says whether the replay matches the sender's, once enough of it has been simulated. */
function reportReplay(lab: Lab, run: Run, link: OpenedLink): void {
  const outcome = lab.run === run && !lab.fault && run.revision === 0 && !run.session.full ? link.compare(run.session) : null;
  if (outcome === undefined) return void requestAnimationFrame(() => reportReplay(lab, run, link));
  link.free();
  if (outcome?.[0]) lab.toast = { text: outcome[1] };
  else if (outcome) lab.notice = outcome[1];
  lab.changed();
}

export async function openLink(lab: Lab, text: string): Promise<boolean> {
  let link: OpenedLink | undefined;
  const opened = await openText(lab, "the link", () => (link = new OpenedLink(text)).scenario(), { repeatable: true, finite: true });
  if (opened) reportReplay(lab, lab.run!, link!);
  else link?.free();
  return opened;
}

/** Counts presets asked for, so that a slow one cannot replace a later one. */
let presetsAsked = 0;

/** Plays a preset. A run that could not be made again is kept. */
export async function openPreset(lab: Lab, preset: string, url: string): Promise<void> {
  const [asked, context] = [++presetsAsked, "Could not open the preset: "];
  try {
    const source = await fetchScenario(url);
    if (asked !== presetsAsked) return;
    lab.attempt(() => {
      lab.adopt(source, { repeatable: true, preset });
    }, context);
  } catch (error) {
    lab.notice = context + messageOf(error);
    lab.changed();
  }
}

/** A panic may leave the core's memory in any state, so a second instance rebuilds the scenario. */
async function recover(run: Run): Promise<string> {
  if (BUILD_STANDALONE) throw new Error("an exported page can’t recover it.");
  const spare = await import("../../build/wasm/sweeplab.js?spare");
  await spare.default({ module_or_path: await loadEngine() });
  return spare.recoverScenario(run.source, JSON.stringify(run.journal), run.tick + 1);
}

/** Saves a file, under a name made of the words in `name`. */
export function download(content: Blob | string, name: string, extension = "json"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = `${name.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "scenario"}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE);
}

/** `presented` adds the tick, camera, overlays and note, as a link has them. */
export async function saveScenario(lab: Lab, presented = false): Promise<void> {
  const { run } = lab;
  if (!run) return;
  const name = run.info.name ?? "scenario";
  try {
    download(lab.fault?.crashed ? await recover(run) : run.session.presented(presented ? presentationOf(lab, run) : { ...NO_PRESENTATION, note: run.origin.note }), name);
  } catch (error) {
    download(run.source, name);
    lab.notice = `Saved the scenario as it was opened, without your play: ${messageOf(error)}`;
    lab.changed();
  }
}
