import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Lab } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import storyCss from "../net/story.css?inline";
import { EditPanel } from "./edit.js";
import { HuntPanel } from "./hunt.js";
import { LevelPanel } from "./level.js";
import { NetworkPanel } from "./network.js";
import type { Panel } from "./panel.js";
import panelsCss from "./panels.css?inline";
import { SettingsPanel } from "./settings.js";
import { WhatIfPanel } from "./what-if.js";
import { WhyPanel } from "./why.js";

export const css: string = panelsCss + storyCss;

/** The tabs. They are fetched when first shown, so an embed never pays for them. */
export class SidePanel {
  readonly #panels: Panel[] = [new WhyPanel(), new SettingsPanel(), new WhatIfPanel(), new NetworkPanel(), new LevelPanel(), new EditPanel(), new HuntPanel()];
  #open = 0;

  constructor(readonly lab: Lab) {}

  #show(index: number): void {
    this.#open = index;
    this.lab.changed();
  }

  #onKey = (event: KeyboardEvent): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    this.#show((this.#open + move + this.#panels.length) % this.#panels.length);
    (event.currentTarget as HTMLElement).querySelectorAll("button")[this.#open]!.focus();
  };

  render(run: Run): TemplateResult {
    const wanted = this.#panels.findIndex(({ title }) => title === this.lab.wantedTab);
    if (wanted >= 0) this.#open = wanted;
    this.lab.wantedTab = undefined;
    const panel = this.#panels[this.#open]!;
    return html`
      <div class="tabs" role="tablist" @keydown=${this.#onKey}>
        ${this.#panels.map((each, index) => html`
          <button role="tab" aria-selected=${each === panel} tabindex=${each === panel ? 0 : -1} @click=${() => this.#show(index)}>${each.title}</button>`)}
      </div>
      ${keyed(panel, html`<div class="page" role="tabpanel" aria-label=${panel.title}>${panel.render(this.lab, run)}</div>`)}`;
  }
}
