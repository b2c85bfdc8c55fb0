// A scenario's captioned steps, which the reader pages through.
import { html, type TemplateResult } from "lit";
import type { App } from "../features/app.js";
import { numberIn } from "../lib/text.js";
import type { Run } from "../state/run.js";
import { highlight } from "./attributes.js";
import css from "./steps.css?inline";

export class Steps {
  /** The run whose step is on show, and which that is. */
  #shown: { run: Run; index: number } | undefined;

  constructor(readonly app: App) {
    app.styles.add(css);
  }

  #go(run: Run, index: number): void {
    const [{ app }, steps] = [this, run.authored[1]];
    // A step with no camera has that of the one before.
    const [step, camera] = [steps[index]!, steps.slice(0, index + 1).findLast((each) => each.camera)?.camera];
    this.#shown = { run, index };
    app.runs.attempt(() => {
      app.playback.setPlaying(false);
      app.playback.seek(Math.min(step.tick, run.end));
      if (camera) app.camera.adopt(camera, run.spawns[app.selection.followed]!.capsule.half_height);
      highlight(app, run, numberIn(step.highlight) ?? step.highlight ?? null);
    });
  }

  render(run: Run): TemplateResult {
    const [{ app }, steps] = [this, run.authored[1]];
    if (this.#shown?.run !== run) {
      this.#shown = { run, index: -1 };
      // A frame is being drawn, so the move waits for its end.
      if (!app.playback.playing && !app.isPlayground) queueMicrotask(() => this.#go(run, 0));
    }
    const index = Math.min(this.#shown.index, steps.length - 1);
    const button = (name: string, sign: string, to: number): TemplateResult =>
      html`<button class="plain ${to > index ? "primary" : ""}" aria-label=${name} aria-disabled=${!steps[to]} @click=${() => steps[to] && this.#go(run, to)}>${sign}</button>`;
    // All captions lie in one cell, so that the bar is as high as the longest, and the picture holds still.
    return html`<div class="steps" part="steps" role="group" aria-label="Steps">
      <div class="captions" aria-live="polite">${steps.map(({ caption }, at) => html`<p dir="auto" aria-hidden=${at !== Math.max(index, 0)}>${caption}</p>`)}</div>
      ${button("Previous step", "‹", index - 1)}<span>${Math.max(index + 1, 0) || "–"}/${steps.length}</span>${button("Next step", "›", index + 1)}
    </div>`;
  }
}
