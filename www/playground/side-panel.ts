import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { WhyScope } from "../features/account/scope.js";
import type { App } from "../features/app.js";
import { LevelPanel } from "../features/level/panel.js";
import { NetworkPanel } from "../features/network/panel.js";
import storyCss from "../features/network/story.css?inline";
import type { Panel } from "../features/panel.js";
import { SettingsPanel } from "../features/settings/panel.js";
import { StartPanel } from "../features/start/panel.js";
import { isArrival } from "../features/start/welcome.js";
import type { WhatIf } from "../features/what-if/ghosts.js";
import { WhatIfPanel } from "../features/what-if/panel.js";
import type { Drafts } from "../state/drafts.js";
import type { Run } from "../state/run.js";
import panelsCss from "../ui/panels.css?inline";
import { fetched } from "./fetched-panel.js";
import { WhyTab } from "./why-tab.js";

/** The first row of tabs, and the second row that each one opens. */
const GROUPS = {
  Start: ["Start"],
  Why: ["Why"],
  Character: ["Settings", "What if", "Script"],
  Network: ["Network"],
  Level: ["Open", "Edit", "Annotate", "Hunt"],
} as const;
type Group = keyof typeof GROUPS;
type Tab = (typeof GROUPS)[Group][number];

const ALL_GROUPS = Object.keys(GROUPS) as Group[];
const groupOf = (tab: Tab): Group => ALL_GROUPS.find((group) => GROUPS[group].some((each) => each === tab))!;

function tabRow<T extends string>(
  label: string,
  titles: readonly T[],
  open: T,
  show: (title: T) => void,
): TemplateResult {
  const onKey = (event: KeyboardEvent): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
    const next = (buttons.indexOf(event.target as HTMLButtonElement) + move + titles.length) % titles.length;
    show(titles[next]!);
    buttons[next]!.focus();
  };
  return html`<div class="tabs" role="tablist" aria-label=${label} @keydown=${onKey}>
    ${titles.map(
      (each) => html`
      <button role="tab" aria-selected=${each === open} tabindex=${each === open ? 0 : -1} @click=${() => show(each)}>${each}</button>`,
    )}
  </div>`;
}

/** The tabs. They are fetched when first shown, so an embed never pays for them. */
export class SidePanel {
  readonly #panels: Record<Tab, Panel>;
  /** Each group opens where it was left. */
  readonly #latest = new Map<Group, Tab>();
  /** Until a tab is chosen, Start greets a newcomer and then gives way to Why. */
  #open: Tab | undefined;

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
    this.#panels = {
      Start: new StartPanel(app),
      Why: new WhyScope(app, { tick: new WhyTab(app), stretch: account, recording }),
      Settings: new SettingsPanel(app),
      "What if": new WhatIfPanel(app, whatIf),
      Script: fetched(app, "script editor", async () =>
        (await import("../features/script/panel.js")).ScriptPanel.load(app),
      ),
      Network: new NetworkPanel(app),
      Open: new LevelPanel(app, drafts),
      Edit: fetched(app, "editor", async () => (await import("../features/edit/panel.js")).EditPanel.load(app)),
      Annotate: fetched(app, "annotations", async () =>
        (await import("../features/annotate/panel.js")).AnnotatePanel.load(app),
      ),
      Hunt: fetched(app, "hunt", async () => (await import("../features/hunt/panel.js")).HuntPanel.load(app)),
    };
  }

  #show = (tab: Tab): void => {
    this.#open = tab;
    this.app.changed();
  };

  render(run: Run): TemplateResult {
    const { tabs, playback } = this.app;
    const wanted = tabs.take();
    if (wanted) this.#open = wanted.title as Tab;
    if (!isArrival(run) || run.touched || playback.range || (run.tick > 0 && !playback.playing)) this.#open ??= "Why";
    const tab = this.#open ?? "Start";
    const [group, panel] = [groupOf(tab), this.#panels[tab]];
    this.#latest.set(group, tab);
    return html`
      ${tabRow("Panels", ALL_GROUPS, group, (each) => this.#show(this.#latest.get(each) ?? GROUPS[each][0]))}
      ${GROUPS[group].length > 1 ? tabRow<Tab>(`${group} panels`, GROUPS[group], tab, this.#show) : nothing}
      ${keyed(panel, html`<div class="page" role="tabpanel" aria-label=${tab}>${panel.render(run, wanted?.subject)}</div>`)}`;
  }
}
