// A link or a file whose expectation fails says so over the picture, with a pin where it fails.
import { html, nothing, type TemplateResult } from "lit";
import type { Verdict } from "../../engine/large-module.js";
import { type Layer, PRIORITY, type Scene } from "../../overlays/overlay.js";
import type { Sketch } from "../../render/sketch.js";
import { goTo } from "../../state/presentation.js";
import type { Run } from "../../state/run.js";
import type { App } from "../app.js";

export class FailedVerdict implements Layer {
  constructor(readonly app: App) {}

  /** Once the user plays or edits, the run is theirs, and no longer the sender's report. */
  #of(run: Run): Verdict | undefined {
    if (run.origin.preset || run.touched) return undefined;
    return this.app.runs.verdicts(run)?.find(({ failure }) => failure);
  }

  draw(sketch: Sketch, { run }: Scene): void {
    const { position, tick } = this.#of(run) ?? {};
    if (!position) return;
    sketch.point(position, { tone: "refused", front: true, width: 2 }, "ring", 6);
    const text = `Fails here, at tick ${tick}`;
    sketch.label({ key: "verdict", at: position, text, tone: "refused", kind: "badge", priority: PRIORITY.correction });
  }

  card(run: Run): TemplateResult | undefined {
    const [{ app }, verdict] = [this, this.#of(run)];
    if (run.judging) app.changed();
    if (!verdict) return undefined;
    const { sentence, tick } = verdict;
    const go = (): void => {
      goTo(app, tick!);
      app.tabs.open("Why", "tick");
    };
    return html`<div class="caption outcome card solid" part="caption" role="group" aria-label="Verdict">
      ${run.info.name ? html`<h2>${run.info.name}</h2>` : nothing}
      ${run.note ? html`<p class="note">${run.note}</p>` : nothing}
      <p><b class="tone-refused">Fails.</b> ${sentence}</p>
      ${tick === undefined ? nothing : html`<p class="actions"><button class="plain" @click=${go}>Go to tick ${tick}</button></p>`}
    </div>`;
  }
}
