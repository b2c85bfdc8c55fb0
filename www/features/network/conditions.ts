import { html, nothing, type TemplateResult } from "lit";
import type { Conditions, Direction } from "../../engine/index.js";
import type { Stores } from "../../state/stores.js";
import type { Run } from "../../state/run.js";
import { choice, numberBox, type NumberField, slider, toggle } from "../../ui/fields.js";
import { viewTitle } from "../../ui/names.js";

const OUTAGE_SECONDS = 2;

const CONDITIONS = [
  { key: "latency_ms", name: "Latency", unit: "ms", max: 2000, scale: 1, meaning: "One way." },
  {
    key: "jitter_ms",
    name: "Jitter",
    unit: "ms",
    max: 500,
    scale: 1,
    meaning: "Each packet takes up to this much longer.",
  },
  { key: "loss", name: "Loss", unit: "%", max: 100, scale: 100, meaning: "The share of packets dropped." },
  {
    key: "burst",
    name: "Bursts",
    unit: "in a row",
    max: 30,
    scale: 1,
    meaning: "The mean number lost in a row. At 1 or less, losses are independent.",
  },
  { key: "duplicate", name: "Duplicates", unit: "%", max: 100, scale: 100, meaning: "The share that arrive twice." },
  {
    key: "reorder",
    name: "Reordering",
    unit: "%",
    max: 100,
    scale: 100,
    meaning: "The share held back, for later ones to overtake.",
  },
] as const;

const same = (a: Conditions, b: Conditions): boolean =>
  !a.ordered === !b.ordered && CONDITIONS.every(({ key }) => (a[key] ?? 0) === (b[key] ?? 0));
const presetTitle = (name: string): string => (name === "lan" ? "LAN" : name.charAt(0).toUpperCase() + name.slice(1));

function conditions(stores: Stores, run: Run, view: number, link: Conditions, direction?: Direction): TemplateResult {
  const title = `${viewTitle(run.info.views[view]!)}${direction ? ` ${direction}` : ""}`;
  const apply = (next: Conditions): void => stores.changes.apply({ type: "set_link", view, direction, link: next });
  return html`
    ${direction ? html`<h4>${direction === "up" ? "Up, to the server" : "Down, from the server"}</h4>` : nothing}
    <div class="segments wide" role="group" aria-label="${title} link presets">
      ${run.info.link_presets.map(([name, preset]) => html`<button aria-pressed=${same(link, preset)} @click=${() => apply(preset)}>${presetTitle(name)}</button>`)}
    </div>
    <ul>${CONDITIONS.map(({ key, name, unit, max, scale, meaning }) => {
      const set = (value: number): void => apply({ ...link, [key]: value / scale });
      const field: NumberField = {
        label: `${title} ${name.toLowerCase()}`,
        unit,
        value: (link[key] ?? 0) * scale,
        min: 0,
        max,
        step: 1,
        set,
      };
      return html`<li class="condition" title=${meaning}><span>${name}</span>${slider(field)}${numberBox(field)}</li>`;
    })}</ul>
    <div title="A late packet holds back those behind it, as Unreal’s emulation is recalled to do. Off, jitter lets packets overtake, and the server drops the moves that they pass.">
      ${toggle(direction ? `Keep order ${direction}` : "Keep order", link.ordered ?? false, (ordered) => apply({ ...link, ordered }))}
    </div>`;
}

/** The controls for one client's link at a time. */
export class LinkControls {
  #view = 1;
  /** The user has asked for separate directions, though they may still be alike. */
  #separate = false;
  #run: Run | undefined;

  render(stores: Stores, run: Run): TemplateResult {
    if (this.#run !== run) [this.#run, this.#view, this.#separate] = [run, 1, false];
    const { views } = run.info;
    const view = Math.min(this.#view, views.length - 1);
    const { link: up = {}, link_down: down = {} } = views[view]!;
    const separate = this.#separate || !same(up, down);
    const choose = (index: number): void => {
      this.#view = index + 1;
      this.#separate = false;
      stores.changed();
    };
    const setSeparate = (on: boolean): void => {
      this.#separate = on;
      if (!on && !same(up, down)) stores.changes.apply({ type: "set_link", view, link: up });
      stores.changed();
    };
    const cut = (): void => {
      stores.changes.apply({ type: "outage", view, seconds: OUTAGE_SECONDS });
      stores.playback.setPlaying(true);
    };
    return html`
      <div class="row spread">
        ${choice("Link of", views.slice(1).map(viewTitle), view - 1, choose)}
        <button class="plain" @click=${cut}>Two-second outage</button>
      </div>
      ${separate ? [conditions(stores, run, view, up, "up"), conditions(stores, run, view, down, "down")] : conditions(stores, run, view, up)}
      ${toggle("Separate directions", separate, setSeparate)}`;
  }
}
