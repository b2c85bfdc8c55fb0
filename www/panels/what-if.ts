import { html, nothing, type TemplateResult } from "lit";
import type { Threshold } from "../../build/wasm/tools.js";
import { paramInfo, type Verdict } from "../engine.js";
import { presetAddress } from "../figure/presets.js";
import { openPreset } from "../lab/files.js";
import { type Lab, messageOf } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import { HITCH_SECONDS, RATES } from "../lab/what-if.js";
import { runJob } from "../tools/job.js";
import { settingLabel } from "../ui/what-if-card.js";
import { choice, toggle } from "./fields.js";
import type { Panel } from "./panel.js";

/** A search for the value at which one expectation holds. */
interface Search {
  run: Run;
  revision: number;
  expectation: number;
  setting: string;
  cancel: AbortController;
  outcome?: Threshold;
}

export class WhatIfPanel implements Panel {
  readonly title = "What if";
  readonly #params = paramInfo();
  #setting = "max_step_height";
  #search: Search | undefined;

  async #find(lab: Lab, run: Run, expectation: number): Promise<void> {
    this.#search?.cancel.abort();
    const search: Search = (this.#search = { run, revision: run.revision, expectation, setting: this.#setting, cancel: new AbortController() });
    lab.changed();
    try {
      search.outcome = await runJob("findThreshold", [run.scenario(), expectation, search.setting], { signal: search.cancel.signal });
    } catch (error) {
      if (!search.cancel.signal.aborted) lab.notice = `The search failed: ${messageOf(error)}`;
      if (this.#search === search) this.#search = undefined;
    }
    lab.changed();
  }

  #outcome(lab: Lab, { outcome, setting, cancel }: Search): TemplateResult {
    if (!outcome) return html`<p role="status">Searching… <button class="link" @click=${() => cancel.abort()}>Cancel</button></p>`;
    const { value, sentence } = outcome;
    const use = (): void => {
      lab.setPlaying(false);
      lab.suppose(setting, value!);
    };
    return html`<p role="status" class="found">${sentence} ${value === undefined ? nothing : html`<button class="link" @click=${use}>Use it</button>`}</p>`;
  }

  #verdict(lab: Lab, run: Run, { expected, failure }: Verdict, index: number): TemplateResult {
    const search = this.#search?.run === run && this.#search.revision === run.revision && this.#search.expectation === index ? this.#search : undefined;
    return html`<li class="field">
      <span class="name"><b class="tone-${failure ? "refused" : "floor"}">${failure ? "Fails" : "Holds"}</b> ${expected}</span>
      ${failure ? html`<button class="plain" @click=${() => this.#find(lab, run, index)}>Find value</button><p>But ${failure}.</p>` : nothing}
      ${search ? this.#outcome(lab, search) : nothing}
    </li>`;
  }

  #expectations(lab: Lab, run: Run): TemplateResult {
    const verdicts = run.verdicts();
    if (run.judging) lab.changed();
    if (!verdicts) return html`<p class="aside">Testing…</p>`;
    if (verdicts.length === 0) return html`<p class="aside">This scenario has none. For one that fails, SweepLab finds the value of a setting at which it starts to hold.</p>`;
    const names = this.#params.map(({ name }) => name);
    const choose = (index: number): void => void (this.#setting = names[index]!);
    const picker = html`<div class="row">Vary ${choice("Setting to vary", names.map(settingLabel), names.indexOf(this.#setting), choose)}</div>`;
    return html`${verdicts.some(({ failure }) => failure) ? picker : nothing}<ul>${verdicts.map((verdict, index) => this.#verdict(lab, run, verdict, index))}</ul>`;
  }

  #mechanisms(lab: Lab, run: Run): TemplateResult {
    const set = (name: string) => (on: boolean): void => {
      lab.setPlaying(false);
      lab.suppose(name, on);
    };
    return html`<ul>${this.#params.filter(({ group }) => group === "Mechanisms").map(({ name, meaning }) => {
      const words = name.replace("enable_", "").replaceAll("_", "-");
      const title = words.replace(/^./, (letter) => letter.toUpperCase()).replace(/-(adjust|snapping|guard)/, " $1");
      return html`<li class="field">
        <span class="name">${toggle(title, run.setting(lab.followed, name) === true, set(name))}</span>
        <button class="link aside" aria-label="See the bug without ${words}" @click=${() => openPreset(lab, `without-${words}`, presetAddress(`without-${words}`)!)}>See its bug</button>
        <p>${meaning}</p>
      </li>`;
    })}</ul>`;
  }

  render(lab: Lab, run: Run): TemplateResult {
    const { whatIf } = lab;
    const now = run.tick / run.info.tick_rate;
    return html`
      <p class="aside">Pause, then drag any setting: the whole run is simulated again, and its old path stays as a ghost.</p>
      <h3>The same input on another clock</h3>
      <div class="segments wide" role="group" aria-label="Ghosts">
        ${RATES.map((rate) => html`<button aria-pressed=${whatIf.shows(`${rate} Hz`)} @click=${() => whatIf.toggleRate(rate)}>${rate} Hz</button>`)}
        <button aria-pressed=${whatIf.shows("Hitch")} @click=${() => whatIf.toggleHitch(now)}>Hitch</button>
      </div>
      <p class="aside">This run is at ${run.info.tick_rate} Hz. The hitch stalls it for ${HITCH_SECONDS * 1000} ms, from ${(whatIf.hitchAt ?? now).toFixed(2)} s.</p>
      <details class="group" open><summary>Switch a mechanism off</summary>${this.#mechanisms(lab, run)}</details>
      <h3>Expectations</h3>
      ${this.#expectations(lab, run)}`;
  }
}
