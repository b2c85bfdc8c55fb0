// The Why tab's two scopes: the present tick, and the stretch that is selected on the timeline.
import { html, type TemplateResult } from "lit";
import type { Range } from "../../state/playback.js";
import type { Run } from "../../state/run.js";
import type { App } from "../app.js";
import type { Panel } from "../panel.js";

/** Seconds. With nothing selected, the stretch is the recent past, or at a run's start the near future. */
const OFFERED = { past: 3, future: 10, leastPast: 0.5 };

function offeredRange(run: Run): Range {
  const [now, end] = [run.tick / run.info.tick_rate, run.end / run.info.tick_rate];
  return now >= OFFERED.leastPast
    ? { from: Math.max(now - OFFERED.past, 0), to: now, loop: true }
    : { from: 0, to: Math.min(end, OFFERED.future), loop: true };
}

export class WhyScope implements Panel {
  /** The range for which the user has asked to see single ticks. A new selection is explained as a stretch. */
  #ticksOf: Range | undefined;

  constructor(
    readonly app: App,
    readonly tick: Panel,
    readonly stretch: Panel,
  ) {}

  /** `subject` may be `tick` or `stretch`. */
  render(run: Run, subject?: string): TemplateResult {
    const { playback, selection, changed } = this.app;
    if (subject === "tick" || selection.picked) this.#ticksOf = playback.range;
    if (subject === "stretch") this.#ticksOf = undefined;
    const isStretch = playback.range !== undefined && playback.range !== this.#ticksOf;
    const showTick = (): void => {
      this.#ticksOf = playback.range;
      changed();
    };
    const showStretch = (): void => {
      this.#ticksOf = undefined;
      selection.pick(undefined);
      if (playback.range) return;
      playback.setPlaying(false);
      playback.setRange(offeredRange(run));
    };
    return html`<div class="segments wide" role="group" aria-label="What to explain">
        <button aria-pressed=${!isStretch} @click=${showTick}>One tick</button>
        <button aria-pressed=${isStretch} @click=${showStretch}>A stretch</button>
      </div>
      ${(isStretch ? this.stretch : this.tick).render(run)}`;
  }
}
