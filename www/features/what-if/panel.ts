import { html, nothing, type TemplateResult } from "lit";
import type { Threshold, Verdict } from "../../engine/large-module.js";
import { describedSettings } from "../../engine/meanings.js";
import { presetAddress } from "../files/presets.js";
import { openPreset } from "../files/open.js";
import type { Stores } from "../../state/stores.js";
import { messageOf } from "../../lib/errors.js";
import type { Run } from "../../state/run.js";
import { HITCH, HITCH_SECONDS, rateLabel, type WhatIf } from "./ghosts.js";
import { runJob } from "../../engine/job.js";
import { toggle } from "../../ui/fields.js";
import type { App } from "../app.js";
import { ReachTable } from "../reach/table.js";
import { controlChoice, settingGroups } from "./controls.js";
import { Vary } from "./vary.js";
import type { Panel } from "../panel.js";
import { GuardSearch } from "./guard-search.js";
import { rulesSection } from "./rules.js";

const RATES = [30, 60, 144, 240];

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
  readonly #params = describedSettings();
  #setting = "max_step_height";
  #search: Search | undefined;
  readonly #guardSearch: GuardSearch;
  readonly #vary: Vary;
  readonly #reach: ReachTable;

  constructor(
    readonly stores: App,
    readonly whatIf: WhatIf,
  ) {
    this.#guardSearch = new GuardSearch(stores);
    this.#vary = new Vary(stores);
    this.#reach = new ReachTable(stores);
  }

  async #find(stores: Stores, run: Run, expectation: number): Promise<void> {
    this.#search?.cancel.abort();
    const search: Search = (this.#search = {
      run,
      revision: run.revision,
      expectation,
      setting: this.#setting,
      cancel: new AbortController(),
    });
    stores.changed();
    try {
      search.outcome = await runJob("findThreshold", [run.pack(), expectation, search.setting], {
        signal: search.cancel.signal,
      });
    } catch (error) {
      if (!search.cancel.signal.aborted) stores.notices.refuse(`The search failed: ${messageOf(error)}`);
      if (this.#search === search) this.#search = undefined;
    }
    stores.changed();
  }

  #outcome(stores: Stores, { outcome, setting, cancel }: Search): TemplateResult {
    if (!outcome)
      return html`<p role="status">Searching… <button class="link" @click=${() => cancel.abort()}>Cancel</button></p>`;
    const { value, sentence } = outcome;
    const use = (): void => {
      stores.playback.setPlaying(false);
      stores.changes.setWhatIf(setting, value!);
    };
    return html`<p role="status" class="found">${sentence} ${value === undefined ? nothing : html`<button class="link" @click=${use}>Use it</button>`}</p>`;
  }

  #verdict(
    stores: Stores,
    run: Run,
    { expected, failure, sentence }: Verdict,
    index: number,
    isFirstFailure: boolean,
  ): TemplateResult {
    const search =
      this.#search?.run === run && this.#search.revision === run.revision && this.#search.expectation === index
        ? this.#search
        : undefined;
    return html`<li class="field">
      <span class="name"><b class="tone-${failure ? "refused" : "floor"}">${failure ? "Fails" : "Holds"}</b> ${expected}</span>
      ${failure ? html`<button class="plain" @click=${() => this.#find(stores, run, index)}>Find value</button><p>${sentence}</p>` : nothing}
      ${isFirstFailure ? this.#guardSearch.render(run, index) : nothing}
      ${search ? this.#outcome(stores, search) : nothing}
    </li>`;
  }

  #expectations(stores: Stores, run: Run): TemplateResult {
    const verdicts = stores.runs.verdicts(run);
    if (run.judging) stores.changed();
    if (!verdicts) return html`<p class="aside">Testing…</p>`;
    if (verdicts.length === 0)
      return html`<p class="aside">This scenario has none. For one that fails, SweepLab finds the value of a setting at which it starts to hold.</p>`;
    const groups = [...settingGroups(run).slice(1), ...this.#vary.groups(run)];
    const choose = (name: string): void => void (this.#setting = name || this.#setting);
    const picker = html`<div class="row">Vary ${controlChoice("Setting to vary", groups, this.#setting, choose)}</div>`;
    const firstFailure = verdicts.findIndex(({ failure }) => failure);
    return html`${firstFailure >= 0 ? picker : nothing}<ul>${verdicts.map((verdict, index) => this.#verdict(stores, run, verdict, index, index === firstFailure))}</ul>`;
  }

  #mechanisms(stores: Stores, run: Run): TemplateResult {
    const set =
      (name: string) =>
      (on: boolean): void => {
        stores.playback.setPlaying(false);
        stores.changes.setWhatIf(name, on);
      };
    return html`<ul>${this.#params
      .filter(({ group }) => group === "Mechanisms")
      .map(({ name, meaning }) => {
        const words = name.replace("enable_", "").replaceAll("_", "-");
        const title = words.replace(/^./, (letter) => letter.toUpperCase()).replace(/-(adjust|snapping|guard)/, " $1");
        return html`<li class="field">
        <span class="name">${toggle(title, run.setting(stores.selection.followed, name) === true, set(name))}</span>
        <button class="link aside" aria-label="See the bug without ${words}" @click=${() => openPreset(stores, `without-${words}`, presetAddress(`without-${words}`)!)}>See its bug</button>
        <p>${meaning}</p>
      </li>`;
      })}</ul>`;
  }

  render(run: Run): TemplateResult {
    const { stores, whatIf } = this;
    const now = run.tick / run.info.tick_rate;
    return html`
      <p class="aside">Pause, then drag any setting: the whole run is simulated again, and its old path stays as a ghost.</p>
      ${rulesSection(stores, run)} ${this.#vary.render(run)} ${this.#reach.render(run)}
      <h3>The same input on another clock</h3>
      <div class="segments wide" role="group" aria-label="Ghosts">
        ${RATES.map((rate) => html`<button aria-pressed=${whatIf.shows(rateLabel(rate))} @click=${() => whatIf.toggleRate(rate)}>${rate} Hz</button>`)}
        <button aria-pressed=${whatIf.shows(HITCH)} @click=${() => whatIf.toggleHitch(now)}>Hitch</button>
      </div>
      <p class="aside">This run is at ${run.info.tick_rate} Hz. The hitch stalls it for ${HITCH_SECONDS * 1000} ms, from ${(whatIf.hitchAt ?? now).toFixed(2)} s.</p>
      <h3>Expectations</h3>
      ${this.#expectations(stores, run)}
      <details class="group" open><summary>Switch a mechanism off</summary>${this.#mechanisms(stores, run)}</details>`;
  }
}
