// A script's tuning values, inputs, variables and modes, as controls.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { ScriptInput, ScriptSpec, ScriptTuning, ScriptVariable } from "../../engine/large-module.js";
import { words } from "../../lib/text.js";
import type { Run } from "../../state/run.js";
import { choice, numberBox, slider, stepOf, toggle, vectorBoxes } from "../../ui/fields.js";
import { iconButton } from "../../ui/transport.js";
import { type Binding, bindingsOf, keyText } from "./bindings.js";
import type { ScriptEditor } from "./editor.js";
import { renamed, scenarioWithRenamed, type Section } from "./rename.js";
import { rangeOf, SENT_BY, STATE_SWITCHES, type StateSwitch } from "../../engine/script.js";
import { reading, stateOf } from "./variables.js";

interface Entries {
  inputs: ScriptInput;
  state: ScriptVariable;
  tuning: ScriptTuning;
}

const NOUNS = { inputs: "input", state: "variable", tuning: "value" };
const KINDS = { number: 0, bool: false, vector: [0, 0, 0] as [number, number, number] };
/** The default, as in the manual. */
const TOLERANCE = 0.01;

function textBox(label: string, value: string, set: (text: string) => void, placeholder = ""): TemplateResult {
  const commit = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const typed = input.value.trim();
    // Back to the text in force; if the new one is taken, the next render shows it.
    input.value = value;
    set(typed);
  };
  return html`<input type="text" aria-label=${label} placeholder=${placeholder} spellcheck="false" autocapitalize="off" .value=${value} @change=${commit} />`;
}

function mistakeSwitch(which: string, unreal: string, on: boolean, set: (on: boolean) => void): TemplateResult {
  return html`<span class="mistake-switch">${toggle(which, on, set)}<code>${unreal}</code></span>`;
}

export class Declarations {
  readonly #spec: ScriptSpec;

  constructor(
    readonly editor: ScriptEditor,
    readonly run: Run,
  ) {
    this.#spec = editor.spec(run);
  }

  /** A drag of one slider is one step to undo. */
  #set<S extends Section>(section: S, name: string, fields: Partial<Entries[S]>): void {
    this.editor.change("value" in fields ? `${section}.${name}` : "", (spec) => ({
      ...spec,
      [section]: { ...spec[section], [name]: { ...spec[section]?.[name], ...fields } },
    }));
  }

  #rename(section: Section, from: string, to: string): void {
    const { editor, run } = this;
    const { notices, changes } = editor.app;
    if (!/^[a-z_]\w*$/i.test(to))
      return notices.refuse("A name is made of letters, digits and _, and starts with no digit.");
    if (Object.hasOwn(this.#spec[section] ?? {}, to)) return notices.refuse(`The name ${to} is taken.`);
    if (!run.scripting.scriptDraft()) changes.make(() => run.rewrite(scenarioWithRenamed(run, section, from, to)));
    else editor.change("", (spec) => renamed(spec, section, from, to));
  }

  #section<S extends Section>(
    section: S,
    title: string,
    fresh: Entries[S],
    row: (name: string, entry: Entries[S]) => TemplateResult,
  ): TemplateResult {
    const entries = Object.entries(this.#spec[section] ?? {}) as [string, Entries[S]][];
    const noun = NOUNS[section];
    const add = (): void => {
      const names = Array.from({ length: entries.length + 1 }, (_, at) => `${noun}${at + 1}`);
      this.#set(
        section,
        names.find((name) => !this.#spec[section]?.[name])!,
        fresh,
      );
    };
    const remove = (name: string): void =>
      this.editor.change("", (spec) => ({
        ...spec,
        [section]: Object.fromEntries(entries.filter(([each]) => each !== name)),
      }));
    return html`
      <div class="row spread"><h3>${title}</h3><button class="plain" @click=${add}>Add ${noun}</button></div>
      ${entries.map(
        ([name, entry]) => html`<div class="field declared" role="group" aria-label="${title}: ${name}">
        ${textBox("Name", name, (to) => this.#rename(section, name, to))} ${row(name, entry)}
        ${iconButton(`Remove ${name}`, "cross", () => remove(name))}
      </div>`,
      )}`;
  }

  #tuning(name: string, tuning: ScriptTuning): TemplateResult {
    const { min, max } = rangeOf(tuning);
    const set = (value: number): void => this.#set("tuning", name, { value });
    const field = { label: name, unit: tuning.unit ?? "", value: tuning.value, min, max, step: stepOf(min, max), set };
    const end = (which: "min" | "max", value: number) =>
      numberBox({
        label: `${name} ${which}`,
        unit: "",
        value,
        set: (next) => this.#set("tuning", name, { [which]: next }),
      });
    return html`${numberBox(field)}<div class="below range">${end("min", min)}${slider(field)}${end("max", max)}</div>`;
  }

  #key({ name, value, code }: Binding): TemplateResult {
    const press = (event: KeyboardEvent): void => {
      if (event.code === "Tab" || event.shiftKey !== event.code.startsWith("Shift")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.code !== "Escape") this.#set("inputs", name, { [value === -1 ? "negative_key" : "key"]: event.code });
      (event.target as HTMLElement).blur();
    };
    return html`<input class="key" type="text" readonly aria-label=${value === -1 ? "Negative key" : "Key"} title="Click, then press a key"
      .value=${live(code ? keyText(code) : "none")} @keydown=${press} />`;
  }

  #input(name: string, { type, sent = true }: ScriptInput): TemplateResult {
    const setKind = (index: number): void =>
      this.#set("inputs", name, { type: index ? "axis" : "button", negative_key: undefined });
    return html`
      ${bindingsOf(this.#spec)
        .filter((binding) => binding.name === name)
        .map((binding) => this.#key(binding))}
      ${choice("Kind", ["button", "axis"], Number(type === "axis"), setKind)}
      <div class="below">${mistakeSwitch("sent", SENT_BY, sent, (on) => this.#set("inputs", name, { sent: on }))}</div>`;
  }

  #variable(name: string, variable: ScriptVariable, now: unknown[]): TemplateResult {
    const { initial = 0, tolerance = TOLERANCE } = variable;
    const set = (fields: Partial<ScriptVariable>): void => this.#set("state", name, fields);
    const start = (value: NonNullable<ScriptVariable["initial"]>): void => set({ initial: value });
    const kinds = Object.values(KINDS);
    return html`
      <span class="now">${reading(now[0])}${now.length > 1 ? html` <span class="aside">server ${reading(now[1])}</span>` : nothing}</span>
      ${choice(
        "Kind",
        Object.keys(KINDS),
        kinds.findIndex((kind) => typeof kind === typeof initial),
        (index) => start(kinds[index]!),
      )}
      <div class="below row aside">
        ${
          typeof initial === "boolean"
            ? toggle("starts true", initial, start)
            : html`starts at ${typeof initial === "number" ? numberBox({ label: "Initial value", unit: "", value: initial, set: start }) : vectorBoxes("Initial value", initial, start)}
          tolerance ${numberBox({ label: "Tolerance", unit: "", value: tolerance, set: (value) => set({ tolerance: value }) })}`
        }
      </div>
      <div class="below switch-grid">
        ${Object.entries(STATE_SWITCHES).map(([which, unreal]) => mistakeSwitch(which, unreal, variable[which as StateSwitch] ?? true, (on) => set({ [which]: on })))}
      </div>`;
  }

  render(): TemplateResult {
    const [{ run, editor }, { followed, homeView }] = [this, this.editor.app.selection];
    const states = [...new Set([homeView, 0])].map((view) => stateOf(run, view, followed));
    const setModes = (text: string): void => editor.change("", (spec) => ({ ...spec, modes: words(text) }));
    return html`
      ${this.#section("tuning", "Tuning", { value: 500, min: 0, max: 1000 }, (name, entry) => this.#tuning(name, entry))}
      ${this.#section("inputs", "Inputs", {}, (name, entry) => this.#input(name, entry))}
      ${this.#section("state", "State", { initial: 0 }, (name, entry) =>
        this.#variable(
          name,
          entry,
          states.map((state) => state?.[name]),
        ),
      )}
      <p class="aside">Switch one off to make the mistake of leaving out the Unreal function beside it.</p>
      <h3>Custom modes</h3>
      ${textBox("Custom modes", this.#spec.modes?.join(" ") ?? "", setModes, "Names, such as: wall_run mantle")}`;
  }
}
