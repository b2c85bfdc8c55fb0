// Opens a recording of the real game as a run whose ticks are its rows.
import { runJob } from "../../engine/job.js";
import type { Replay } from "../../engine/large-module.js";
import { openRun } from "../../state/open.js";
import type { GameLog } from "../../state/run.js";
import type { App } from "../app.js";
import { download } from "../files/save.js";
import { bytesOf } from "../files/bytes.js";
import { reviewOf } from "./review.js";

/** Centimetres, as in the command. */
const TOLERANCE = 0.05;

/** The open run gives the level and the settings, and is kept. */
export async function openRecording(app: App, file: File): Promise<boolean> {
  const [run, character, name] = [app.runs.working, app.selection.followed, file.name || "A pasted recording"];
  if (!run) return false;
  let found: Replay | undefined;
  let log: GameLog;
  const read = async (): Promise<{ packed: Uint8Array }> => {
    const [bytes] = await Promise.all([bytesOf(file), app.runs.useTools()]);
    log = { name, bytes, choice: { tolerance: TOLERANCE, align: "clock", from_spawn: false, replays: character } };
    const [replay, packed] = await runJob("openRecording", [run.pack(), bytes, character, TOLERANCE, name]);
    found = replay;
    return { packed };
  };
  app.notices.tell({ text: `Replaying ${name}…` });
  const opened = await openRun(
    app,
    { name, origin: { repeatable: false, finite: true }, keep: true, prepare: (next) => next.setLog(log) },
    read,
  );
  app.notices.tell(undefined);
  if (!opened || !found) return false;
  const review = reviewOf(app);
  review.accept(opened, found);
  if (found.episodes[0]) review.show(found.episodes[0].first);
  app.tabs.open("Why", "recording");
  return true;
}

/** Opens the rows after `from`, up to `to`, as an ordinary run. */
export async function openStretch(app: App, from: number, to: number): Promise<void> {
  const run = app.runs.current!;
  const { bytes, choice } = run.log!;
  await openRun(app, { name: "the stretch", origin: { repeatable: false, finite: true }, keep: true }, async () => ({
    packed: await runJob("stretchOf", [run.pack(), bytes, choice.replays, choice.tolerance, from, to]),
  }));
}

export async function exportRecording({ runs, selection }: App): Promise<void> {
  const run = runs.current;
  if (!run) return;
  const csv = await runJob("recordingCsv", [run.pack(), selection.followed]);
  download(new Blob([csv as Uint8Array<ArrayBuffer>]), `${run.info.name ?? "scenario"} recording`, "csv");
}
