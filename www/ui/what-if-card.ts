import { html, nothing, type TemplateResult } from "lit";
import { paramInfo, type ParamValue } from "../engine.js";
import type { Lab } from "../lab/lab.js";

/** Enough digits for any setting, and few enough to hide binary rounding. */
export const tidy = (value: number): string => String(Number(value.toPrecision(6)));

export const shown = (value: ParamValue | undefined): string =>
  typeof value === "number" ? tidy(value) : typeof value === "boolean" ? (value ? "on" : "off") : value ?? "";

let labels: Map<string, string> | undefined;

/** Unreal's name for a setting. Our own settings have none. */
export function settingLabel(name: string): string {
  labels ??= new Map(paramInfo().map((param) => [param.name, param.unreal_name || param.name]));
  return labels.get(name) ?? name;
}

/** What has been supposed, and the decision on which the old run and the new part. */
export function whatIfCard(lab: Lab): TemplateResult {
  const { changes, parting, compared } = lab.whatIf;
  const go = (): void => {
    lab.setPlaying(false);
    lab.travel(parting!.tick);
    lab.wantedTab = "Why";
  };
  const keep = (): void => {
    lab.whatIf.keep();
    lab.changed();
  };
  const list = [...changes].map(([name, { before, now }]) => `${settingLabel(name)} is ${shown(now)}, not ${shown(before)}`).join(", and ");
  return html`<div class="caption what-if card solid" part="caption" role="group" aria-label="What if">
    <p><b>What if ${list}?</b></p>
    ${parting ? html`<dl>
      <dt class="tone-ghost">Before</dt><dd>${parting.before}</dd>
      <dt class="tone-move">Now</dt><dd>${parting.after}</dd>
    </dl>` : html`<p class="hint">${compared ? "The path is the same, to 0.01 cm." : "Comparing…"}</p>`}
    <p class="actions">
      ${parting ? html`<button class="plain" @click=${go}>Go to tick ${parting.tick}</button>` : nothing}
      <button class="plain" @click=${keep}>Keep</button>
      <button class="plain" @click=${() => lab.undo()}>Revert</button>
    </p>
  </div>`;
}
