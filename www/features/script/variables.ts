// A script's variables in words.
import { html, nothing, type TemplateResult } from "lit";
import type { Frame } from "../../engine/index.js";
import type { Run } from "../../state/run.js";

export const reading = (value: unknown): string =>
  [value]
    .flat()
    .map((part) => (typeof part === "number" ? Number(part.toFixed(2)) : part))
    .join(", ");

/** One character's variables, as one machine has them now. */
export function stateOf(run: Run, view: number, character: number): Frame["state"] {
  const { views, characters } = run.info;
  return run
    .frames()
    .find((frame) => frame.view === views[view]!.name && frame.character === characters[character]!.name)?.state;
}

export function variablesCard(run: Run, view: number, character: number): TemplateResult | typeof nothing {
  const entries = Object.entries(stateOf(run, view, character) ?? {});
  if (entries.length === 0) return nothing;
  return html`<p class="variables solid">${entries.map(([name, value]) => html`<span>${name} <b>${reading(value)}</b></span>`)}</p>`;
}
