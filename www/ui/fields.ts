import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { DVec3 } from "../engine/index.js";
import type { Run } from "../state/run.js";
import type { Stores } from "../state/stores.js";
import { tidy } from "../lib/text.js";

export interface NumberField {
  label: string;
  unit: string;
  value: number;
  /** The slider's range. A typed value may go further; the core refuses a bad one. */
  min: number;
  max: number;
  step: number;
  set(value: number): void;
}

/** A slider moves by the power of ten that gives it at least this many stops. */
const MIN_STOPS = 50;

export const stepOf = (min: number, max: number): number => 10 ** Math.floor(Math.log10((max - min) / MIN_STOPS));

export function numberBox({
  label,
  unit,
  value,
  set,
}: Pick<NumberField, "label" | "unit" | "value" | "set"> & Partial<NumberField>): TemplateResult {
  const commit = (event: Event) => {
    const input = event.target as HTMLInputElement;
    const typed = input.valueAsNumber;
    // Back to the value in force; if the core takes the new one, the next render shows it.
    input.value = tidy(value);
    if (Number.isFinite(typed)) set(typed);
  };
  return html`<span class="number">
    <input type="number" step="any" aria-label=${label} .value=${tidy(value)} @change=${commit} /><span>${unit}</span>
  </span>`;
}

/** Three boxes, for x, y and z. */
export function vectorBoxes(label: string, value: DVec3, set: (value: DVec3) => void): TemplateResult {
  const box = (axis: string, index: number): TemplateResult => {
    const change = (part: number): void => set(value.map((old, at) => (at === index ? part : old)) as DVec3);
    return numberBox({ label: `${label} ${axis}`, unit: axis, value: value[index]!, set: change });
  };
  return html`<span class="vector">${["x", "y", "z"].map(box)}</span>`;
}

export function slider({ label, value, min, max, step, set }: NumberField): TemplateResult {
  const slide = (event: Event) => set((event.target as HTMLInputElement).valueAsNumber);
  return html`<input type="range" aria-label=${label} min=${min} max=${max} step=${step} .value=${live(String(value))} @input=${slide} />`;
}

export function choice(
  label: string,
  options: string[],
  chosen: number,
  choose: (index: number) => void,
): TemplateResult {
  return html`<select aria-label=${label} @change=${(event: Event) => choose((event.target as HTMLSelectElement).selectedIndex)}>
    ${options.map((option, index) => html`<option .selected=${live(index === chosen)}>${option}</option>`)}
  </select>`;
}

export function toggle(label: string, on: boolean, set: (on: boolean) => void, disabled = false): TemplateResult {
  return html`<button class="switch toggle tone-ink" role="switch" aria-checked=${on} ?disabled=${disabled} @click=${() => set(!on)}><i></i>${label}</button>`;
}

/** Chooses the followed character, when there is a choice. */
export function characterChoice({ selection }: Stores, run: Run): TemplateResult | typeof nothing {
  if (run.info.characters.length < 2) return nothing;
  return choice(
    "Character",
    run.info.characters.map(({ name }) => `Character ${name}`),
    selection.followed,
    (index) => selection.follow(index),
  );
}
