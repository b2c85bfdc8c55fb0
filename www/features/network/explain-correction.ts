import { NETWORK } from "../../state/views.js";
import type { App } from "../app.js";

/** Pauses at a correction, and tells its story. */
export function explainCorrection(
  { playback, changes, selection, views, tabs, runs, notices }: App,
  tick: number,
  character: number,
): void {
  playback.setPlaying(false);
  if (BUILD_STANDALONE)
    return notices.refuse("An exported page can’t explain a correction. Open it in the playground.");
  const asked = runs.current;
  const tell = () =>
    changes.make((run) => {
      if (run !== asked) return;
      run.explain(tick, character);
      selection.follow(character);
      views.setOverlay(NETWORK, true);
      tabs.open("Network");
    });
  if (asked?.hasTools) tell();
  else void runs.useTools().then(tell, (error: unknown) => notices.fail(error, "Could not explain the correction: "));
}
