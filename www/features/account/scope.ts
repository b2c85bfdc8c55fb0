// The Why tab's scopes: the present tick, the stretch that is selected on the timeline, and a recording of the real game.
import { html, nothing, type TemplateResult } from "lit";
import type { Range } from "../../state/playback.js";
import type { Run } from "../../state/run.js";
import type { App } from "../app.js";
import type { Panel } from "../panel.js";

type Scope = "tick" | "stretch" | "recording";

/** Seconds. With nothing selected, the stretch is the recent past, or at a run's start the near future. */
const OFFERED = { past: 3, future: 10, leastPast: 0.5 };

function offeredRange(run: Run): Range {
  const [now, end] = [run.tick / run.info.tick_rate, run.end / run.info.tick_rate];
  return now >= OFFERED.leastPast
    ? { from: Math.max(now - OFFERED.past, 0), to: now, loop: true }
    : { from: 0, to: Math.min(end, OFFERED.future), loop: true };
}

export class WhyScope implements Panel {
  #scope: Scope = "tick";
  #seen: { run?: Run; range?: Range | undefined } = {};

  constructor(
    readonly app: App,
    readonly panels: Record<Scope, Panel>,
  ) {}

  #choose(run: Run, scope: Scope): void {
    const { playback, selection } = this.app;
    this.#scope = scope;
    selection.pick(undefined);
    if (scope !== "stretch" || playback.range) return;
    playback.setPlaying(false);
    playback.setRange(offeredRange(run));
  }

  /** `subject` may name a scope. Otherwise it follows what the user has last done. */
  render(run: Run, subject?: string): TemplateResult {
    const [{ range }, replays] = [this.app.playback, run.log?.choice.replays !== undefined];
    if (run !== this.#seen.run) this.#scope = replays ? "recording" : "tick";
    if (range && !this.#seen.range && this.#scope === "tick") this.#scope = "stretch";
    if (subject && subject in this.panels) this.#scope = subject as Scope;
    const isThere = { tick: true, stretch: range !== undefined, recording: replays }[this.#scope];
    if (!isThere || this.app.selection.picked) this.#scope = "tick";
    this.#seen = { run, range };
    const button = (scope: Scope, title: string): TemplateResult =>
      html`<button aria-pressed=${scope === this.#scope} @click=${() => this.#choose(run, scope)}>${title}</button>`;
    return html`<div class="segments wide" role="group" aria-label="What to explain">
        ${button("tick", "One tick")} ${button("stretch", "A stretch")} ${replays ? button("recording", "The recording") : nothing}
      </div>
      ${this.panels[this.#scope].render(run)}`;
  }
}
