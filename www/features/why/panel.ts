import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { toneOfEntry } from "../../overlays/focus.js";
import { ExplainedTick } from "../../state/explained-tick.js";
import { shownTree } from "../../state/focus.js";
import type { PastMove } from "../../state/past-moves.js";
import type { Run } from "../../state/run.js";
import type { TickTree } from "../../state/simulated-run.js";
import { characterChoice, choice, toggle } from "../../ui/fields.js";
import { viewTitle } from "../../ui/names.js";
import type { App } from "../app.js";
import { codeOnDemand } from "../code/on-demand.js";
import type { Panel } from "../panel.js";
import { changeTable } from "./changes.js";
import { references } from "./references.js";
import { TraceTree } from "./trace-tree.js";

export class WhyPanel implements Panel {
  readonly #explained = new ExplainedTick();
  readonly #code: () => unknown;
  /** The tree on show, and during play the update for whose sake it was chosen. */
  #shown: TraceTree | undefined;
  #chosenFor: PastMove | undefined;

  constructor(readonly app: App) {
    this.#code = codeOnDemand(app);
  }

  /** A tree costs a tick's simulation from the last snapshot, so one is made only when another tick is chosen. */
  #choose(run: Run, view: number): TickTree | undefined {
    const [{ selection, playback }, last] = [this.app, this.#shown?.tree];
    if (selection.picked) return selection.picked;
    if (run.goal !== undefined) return last;
    const [update] = this.#explained.choose(this.app, run, view);
    const isHeld = update === this.#chosenFor;
    this.#chosenFor = update;
    if (!playback.playing || !update) return shownTree(run, view, selection.followed);
    return isHeld ? last : run.callTree(update.tick, view, selection.followed);
  }

  render(run: Run): TemplateResult {
    const { app } = this;
    const { selection } = app;
    const view = selection.explainedView;
    const tree = this.#choose(run, view);
    if (tree?.move !== this.#shown?.tree.move) this.#shown = tree && new TraceTree(app, tree);
    const shown = this.#shown;
    const chooseView = (index: number) => selection.inspect(index);
    return html`
      <div class="row">${characterChoice(app, run)} ${run.networked ? choice("View", run.info.views.map(viewTitle), view, chooseView) : nothing}</div>
      ${
        shown?.tree.move.entries.length
          ? html`${this.#heading(shown.tree.tick)}
            ${guard([shown, selection.picked, selection.everyCall, shown.toggles], () => keyed(shown, explain(app, shown)))}`
          : html`<p class="aside">No move here yet. Play, or step one tick, to see each decision behind it.</p>`
      }
      ${this.#code()}`;
  }

  #heading(tick: number): TemplateResult {
    const { playback } = this.app;
    const stop = (): void => {
      playback.setPlaying(false);
      playback.seek(tick);
    };
    const steps = (by: "sweep" | "line", back: string, on: string) => html`<span>
      <button aria-label="Previous ${by}" @click=${() => playback.walk(-1, by)}><kbd>${back}</kbd></button>
      <button aria-label="Next ${by}" @click=${() => playback.walk(1, by)}><kbd>${on}</kbd></button> ${by}s</span>`;
    return html`<div class="row spread">
      <h3>Tick ${tick}</h3>
      ${
        playback.playing
          ? html`<button class="plain" @click=${stop}>Stop at this tick</button>`
          : html`<span class="row aside">${steps("sweep", "←", "→")} ${steps("line", "↑", "↓")}</span>`
      }
    </div>`;
  }
}

function explain(app: App, shown: TraceTree): TemplateResult {
  const [{ selection }, { move }] = [app, shown.tree];
  const deciding = move.entries[move.deciding ?? -1];
  return html`
    <div class="headline tone-${deciding ? toneOfEntry(deciding) : "muted"}"><p>${move.headline}</p>${deciding ? references(app, deciding) : nothing}</div>
    <div class="row every">${toggle("Every call", selection.everyCall, (on) => selection.showEveryCall(on))}</div>
    ${shown.render()} ${changeTable(app, shown.tree)}`;
}
