import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { ParamValue } from "../../engine/index.js";
import { type DescribedSetting, describedSettings } from "../../engine/meanings.js";
import { defaultUnder } from "../../engine/settings.js";
import { settingsTools } from "../import/buttons.js";
import type { App } from "../app.js";
import type { Run } from "../../state/run.js";
import { glyph } from "../../ui/glyphs.js";
import { shown } from "../../ui/names.js";
import { choice, numberBox, type NumberField, slider, stepOf, vectorBoxes } from "../../ui/fields.js";
import type { Panel } from "../panel.js";

function row(param: DescribedSetting, value: ParamValue, set: (value: ParamValue) => void): TemplateResult {
  const { unit, min, max, whole, choices } = param;
  // Our own settings have no Unreal name.
  const label = param.unreal_name || param.name;
  const step = whole ? 1 : stepOf(min, max);
  const field: NumberField | undefined =
    typeof value === "number" ? { label, unit, value, min, max, step, set } : undefined;
  const control = field
    ? numberBox(field)
    : typeof value === "boolean"
      ? html`<input type="checkbox" aria-label=${label} .checked=${live(value)} @change=${() => set(!value)} />`
      : typeof value === "object"
        ? vectorBoxes(label, value, set)
        : choice(label, choices, choices.indexOf(String(value)), (index) => set(choices[index]!));
  const changed = shown(value) !== shown(param.default);
  const reset = `Reset ${label} to ${shown(param.default)}`;
  return html`<li class="field ${changed ? "changed" : ""}">
    <span class="name">${label.split(/(?=[A-Z][a-z])/).map((word) => html`${word}<wbr />`)}</span>
    ${control}
    <button class="icon" aria-label=${reset} title=${reset} ?disabled=${!changed} @click=${() => set(param.default)}>${glyph("reset")}</button>
    <p>${param.meaning}</p>
    ${field ? slider(field) : nothing}
  </li>`;
}

export class SettingsPanel implements Panel {
  readonly #params = describedSettings();
  #query = "";

  constructor(readonly app: App) {}

  #matches({ name, unreal_name, group, meaning }: DescribedSetting): boolean {
    const text = `${name} ${unreal_name} ${group} ${meaning}`.toLowerCase();
    return this.#query
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.includes(word));
  }

  render(run: Run, setting?: string): TemplateResult {
    const { app } = this;
    this.#query = setting ?? this.#query;
    const values = run.params(app.selection.followed);
    const found = this.#params
      .map((param, index) => ({
        param: { ...param, default: defaultUnder(run.info.rules, param) },
        value: values[index]!,
      }))
      .filter(({ param }) => this.#matches(param));
    const groups = [...new Set(found.map(({ param }) => param.group))];
    const search = (event: Event) => {
      this.#query = (event.target as HTMLInputElement).value;
      app.changed();
    };
    const setter =
      ({ name }: DescribedSetting) =>
      (value: ParamValue) =>
        app.changes.setParam(name, value);
    return html`
      ${settingsTools(app)}
      <input type="search" aria-label="Search settings" placeholder="Search ${this.#params.length} settings" .value=${this.#query} @input=${search} />
      <p class="aside when">${app.playback.playing ? "During play, a change acts from now on, and is recorded." : "While paused, a change acts from the start of the run."}
        ${run.info.characters.length > 1 ? "It applies to every character." : ""}</p>
      ${found.length === 0 ? html`<p class="aside">No setting matches “${this.#query}”.</p>` : nothing}
      ${repeat(
        groups,
        (group) => group,
        (group) => html`<details class="group" open>
        <summary>${group}</summary>
        <ul>${repeat(
          found.filter(({ param }) => param.group === group),
          ({ param }) => param.name,
          ({ param, value }) => row(param, value, setter(param)),
        )}</ul>
      </details>`,
      )}`;
  }
}
