// The account of a stretch: what happened, and what decided it.
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Account, Factor, NetworkNote, Outcome, Question } from "../../engine/large-module.js";
import { capitalised } from "../../lib/text.js";
import { clamp, type Vec } from "../../lib/vec.js";
import type { Layer } from "../../overlays/overlay.js";
import { goTo } from "../../state/presentation.js";
import type { Run } from "../../state/run.js";
import { characterChoice, choice, numberBox, vectorBoxes } from "../../ui/fields.js";
import { viewTitle } from "../../ui/names.js";
import type { App } from "../app.js";
import { explainCorrection } from "../network/explain-correction.js";
import type { Panel } from "../panel.js";
import css from "./account.css?inline";
import { Inquiry } from "./inquiry.js";
import { PathEnd } from "./path-end.js";

const OUTCOMES: Outcome[] = ["distance", "height", "speed", "turn", "snap", "corrections"];

export class AccountPanel implements Panel {
  readonly #inquiry: Inquiry;
  readonly #end: PathEnd;
  #element: Element | undefined;

  constructor(readonly app: App) {
    this.#inquiry = new Inquiry(app);
    this.#end = new PathEnd(app, this.#inquiry);
    app.styles.add(css);
  }

  /** Lit does not tell when something else takes this panel's place, so each frame looks for itself. */
  readonly #layer: Layer = {
    draw: (sketch, scene, lens) => (this.#element?.isConnected ? this.#end.draw(sketch, scene, lens) : this.#leave()),
  };

  readonly #mount = (element?: Element): void => {
    if (!element) return;
    this.#element = element;
    this.app.layers.add(this.#layer);
    this.app.driver.useTool(this.#end);
  };

  #leave(): void {
    const { layers, driver } = this.app;
    this.#end.release();
    this.#inquiry.stop();
    layers.delete(this.#layer);
    if (driver.tool === this.#end) driver.useTool(undefined);
  }

  #set(change: Partial<Pick<Inquiry, "outcome" | "target">>): void {
    Object.assign(this.#inquiry, change);
    this.app.changed();
  }

  #question(run: Run, { from, to, view }: Question): TemplateResult {
    const [{ playback, selection }, rate] = [this.app, run.info.tick_rate];
    const select = (first: number, last: number): void =>
      playback.setRange({ from: Math.round(first) / rate, to: Math.round(last) / rate, loop: true });
    const inspect = (index: number): void => selection.inspect(index);
    return html`<div class="row">
        ${characterChoice(this.app, run)} ${run.networked ? choice("View", run.info.views.map(viewTitle), view, inspect) : nothing}
      </div>
      <div class="row ticks">
        Ticks ${numberBox({ label: "First tick", unit: "to", value: from, set: (tick) => select(clamp(tick, 0, to - 1), to) })}
        ${numberBox({ label: "Last tick", unit: `${((to - from) / rate).toFixed(2)} s`, value: to, set: (tick) => select(from, clamp(tick, from + 1, run.end)) })}
      </div>`;
  }

  #moment(tick: number, sentence: string, go = (): void => goTo(this.app, tick)): TemplateResult {
    return html`<li><button class="link" aria-label="Go to tick ${tick}" @click=${go}>${tick}</button><p>${sentence}</p></li>`;
  }

  #note({ tick, sentence, correction }: NetworkNote): TemplateResult {
    const tell = (): void => explainCorrection(this.app, tick, this.app.selection.followed);
    return this.#moment(tick, sentence, correction ? tell : undefined);
  }

  #cause({ label, sentence, weight, what_if }: Factor, { to }: Question): TemplateResult {
    const attempt = (): void => {
      goTo(this.app, to);
      this.app.changes.setWhatIf(what_if!.name, what_if!.value, what_if!.from);
    };
    return html`<li>
      <p><b>${label}</b>${sentence.slice(label.length)}</p>
      ${what_if ? html`<button class="plain" aria-label="Try ${label}" @click=${attempt}>Try it</button>` : html`<span></span>`}
      <i .style=${`width:${(100 * weight).toFixed(1)}%`}></i>
    </li>`;
  }

  #aim(run: Run, { end }: Account, { to }: Question): TemplateResult {
    const { outcome, target } = this.#inquiry;
    if (target) {
      const shown = target.map((part) => Number(part.toFixed(1))) as [number, number, number];
      return html`<div class="row spread">
        Should end at <button class="link" @click=${() => this.#set({ target: undefined })}>Clear</button>
        ${vectorBoxes("Target", shown, (value) => this.#set({ target: value }))}
      </div>`;
    }
    const outcomes = [undefined, ...OUTCOMES.filter((each) => each !== "corrections" || run.networked)];
    const titles = outcomes.map((each) => (each ? capitalised(each) : "What stands out"));
    const aim = (): void => {
      goTo(this.app, to);
      this.#set({ target: [...end] as Vec });
    };
    return html`<div class="row spread">
      ${choice("Outcome", titles, outcomes.indexOf(outcome), (index) => this.#set({ outcome: outcomes[index] }))}
      <button class="link" title="Drag the end of the path to where it should have been" @click=${aim}>Move the end</button>
    </div>`;
  }

  #account(run: Run, account: Account, question: Question): TemplateResult {
    const { measure, happened, network, causes, notes } = account;
    return html`<p class="lead" role="status">${measure}</p>
      <h3>What happened</h3>
      <ol class="moments">${happened.map(({ tick, sentence }) => this.#moment(tick, sentence))}</ol>
      ${network.length > 0 ? html`<h3>What the network did</h3><ol class="moments">${network.map((note) => this.#note(note))}</ol>` : nothing}
      <h3>${question.target ? "What would take it there" : "What decided it"}</h3>
      ${this.#aim(run, account, question)}
      <ol class="causes" aria-label="Causes">${causes.map((cause) => this.#cause(cause, question))}</ol>
      ${notes.map((note) => html`<p class="aside">${note}</p>`)}`;
  }

  render(run: Run): TemplateResult {
    const question = this.#inquiry.follow(run);
    const { answer, failure, progress } = this.#inquiry;
    return html`${this.#question(run, question)}
      <div class="account" aria-busy=${progress !== undefined} ${ref(this.#mount)}>
        <i class="done" .style=${`width:${100 * (progress ?? 0)}%`}></i>
        ${
          answer
            ? this.#account(run, answer.account, answer.question)
            : html`<p class="aside" role="status">${failure ? capitalised(failure) : "Running it again, with each setting changed…"}</p>`
        }
      </div>`;
  }
}
