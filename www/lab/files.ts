import { bake, decodeFile, loadEngine } from "../engine.js";
import { type Lab, messageOf, NETWORK } from "./lab.js";
import { Run } from "./run.js";

/** Milliseconds that a browser gets to begin reading a download. */
const DOWNLOAD_GRACE = 60_000;

export async function fetchScenario(url: string): Promise<string> {
  const [response] = await Promise.all([fetch(url), loadEngine()]);
  if (!response.ok) throw new Error(`the server answered ${response.status}.`);
  return bake(decodeFile(new Uint8Array(await response.arrayBuffer())));
}

export async function openFile(lab: Lab, file: File): Promise<void> {
  const context = `Could not open ${file.name}: `;
  try {
    const [buffer] = await Promise.all([file.arrayBuffer(), loadEngine()]);
    const source = await bake(decodeFile(new Uint8Array(buffer)));
    lab.guard(() => {
      lab.open(source);
      if (lab.run?.networked) lab.overlays.add(NETWORK);
      lab.setPlaying(true);
    }, context);
  } catch (error) {
    lab.notice = context + messageOf(error);
    lab.changed();
  }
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
      lab.switchTo(new Run(source, { repeatable: true, preset }));
      lab.setPlaying(true);
    }, context);
  } catch (error) {
    lab.notice = context + messageOf(error);
    lab.changed();
  }
}

/** A panic may leave the core's memory in any state, so a second instance rebuilds the scenario. */
async function recover(run: Run): Promise<string> {
  const spare = await import("../../build/wasm/sweeplab.js?spare");
  await spare.default({ module_or_path: await loadEngine() });
  return spare.recoverScenario(run.source, JSON.stringify(run.journal), run.tick + 1);
}

function download(text: string, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `${name.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "scenario"}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE);
}

export async function saveScenario(lab: Lab): Promise<void> {
  const { run } = lab;
  if (!run) return;
  const name = run.info.name ?? "scenario";
  try {
    download(lab.fault?.crashed ? await recover(run) : run.scenario(), name);
  } catch (error) {
    download(run.source, name);
    lab.notice = `Saved the scenario as it was opened, without your play: ${messageOf(error)}`;
    lab.changed();
  }
}
