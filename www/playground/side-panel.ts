import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { WhyScope } from "../features/account/scope.js";
import type { App } from "../features/app.js";
import { LevelPanel } from "../features/level/panel.js";
import { NetworkPanel } from "../features/network/panel.js";
import storyCss from "../features/network/story.css?inline";
import type { Panel } from "../features/panel.js";
import { SettingsPanel } from "../features/settings/panel.js";
import type { WhatIf } from "../features/what-if/ghosts.js";
import { WhatIfPanel } from "../features/what-if/panel.js";
import type { Drafts } from "../state/drafts.js";
import type { Run } from "../state/run.js";
import panelsCss from "../ui/panels.css?inline";
import { fetched } from "./fetched-panel.js";
import { WhyTab } from "./why-tab.js";

/** The tabs. They are fetched when first shown, so an embed never pays for them. */
export class SidePanel {
  readonly #tabs: [title: string, panel: Panel][];
  #open = 0;

  constructor(
    readonly app: App,
    whatIf: WhatIf,
    drafts: Drafts,
  ) {
    app.styles.add(panelsCss, storyCss);
    const account = fetched(
      app,
      "account",
      async () => new (await import("../features/account/panel.js")).AccountPanel(app),
    );
    const recording = fetched(
      app,
      "replay",
      async () => new (await import("../features/replay/panel.js")).ReplayPanel(app),
    );
    this.#tabs = [
      ["Why", new WhyScope(app, { tick: new WhyTab(app), stretch: account, recording })],
      ["Settings", new SettingsPanel(app)],
      ["What if", new WhatIfPanel(app, whatIf)],
      ["Network", new NetworkPanel(app)],
      [
        "Script",
        fetched(app, "script editor", async () => (await import("../features/script/panel.js")).ScriptPanel.load(app)),
      ],
      ["Level", new LevelPanel(app, drafts)],
      ["Edit", fetched(app, "editor", async () => (await import("../features/edit/panel.js")).EditPanel.load(app))],
      [
        "Annotate",
        fetched(app, "annotations", async () =>
          (await import("../features/annotate/panel.js")).AnnotatePanel.load(app),
        ),
      ],
      ["Hunt", fetched(app, "hunt", async () => (await import("../features/hunt/panel.js")).HuntPanel.load(app))],
    ];
  }

  #show(index: number): void {
    this.#open = index;
    this.app.changed();
  }

  #onKey = (event: KeyboardEvent): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    this.#show((this.#open + move + this.#tabs.length) % this.#tabs.length);
    (event.currentTarget as HTMLElement).querySelectorAll("button")[this.#open]!.focus();
  };

  render(run: Run): TemplateResult {
    const wanted = this.app.tabs.take();
    if (wanted) this.#open = this.#tabs.findIndex(([title]) => title === wanted.title);
    const [title, panel] = this.#tabs[this.#open]!;
    return html`
      <div class="tabs" role="tablist" @keydown=${this.#onKey}>
        ${this.#tabs.map(
          ([each], index) => html`
          <button role="tab" aria-selected=${each === title} tabindex=${each === title ? 0 : -1} @click=${() => this.#show(index)}>${each}</button>`,
        )}
      </div>
      ${keyed(panel, html`<div class="page" role="tabpanel" aria-label=${title}>${panel.render(run, wanted?.subject)}</div>`)}`;
  }
}
