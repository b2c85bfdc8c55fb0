import { html, nothing, type TemplateResult } from "lit";
import type { Rules, WhatIfSetting } from "../../engine/index.js";
import { goTo } from "../../state/presentation.js";
import type { Run } from "../../state/run.js";
import { RULES, settingLabel, shown } from "../../ui/names.js";
import type { App } from "../app.js";
import type { WhatIf } from "./ghosts.js";

function supposition({ name, before, now, from }: WhatIfSetting): string {
  if (name === "rules") return `it runs under ${RULES[now as Rules].replace("Guarded", "guarded")}`;
  const [was, is] = [shown(before, name), shown(now, name)];
  const instead = was === is ? "" : `, not ${was}`;
  const when = from ? `, from ${from.toFixed(2)} s on` : instead ? "" : " throughout";
  return `${settingLabel(name)} is ${is}${instead}${when}`;
}

/** The what-if's settings, and the decision on which the old run and the new part. */
export function whatIfCard(app: App, run: Run, { outcome }: WhatIf): TemplateResult {
  const { selection, changes, tabs } = app;
  const divergence = outcome?.divergence;
  const go = (): void => {
    goTo(app, divergence!.tick);
    tabs.open("Why", "tick");
  };
  const settings = run.whatIfSettings(selection.followed);
  const keep = settings.some(({ from }) => from) ? "Keep from the start" : "Keep";
  return html`<div class="caption outcome what-if card solid" part="caption" role="group" aria-label="What if">
    <p><b>What if ${settings.map(supposition).join(", and ")}?</b></p>
    ${
      divergence
        ? html`<dl>
      <dt class="tone-ghost">Before</dt><dd>${divergence.before}</dd>
      <dt class="tone-move">Now</dt><dd>${divergence.after}</dd>
    </dl>`
        : html`<p class="hint">${outcome?.settled ? "The path is the same, to 0.01 cm." : "Comparing…"}</p>`
    }
    <p class="actions">
      ${divergence ? html`<button class="plain" @click=${go}>Go to tick ${divergence.tick}</button>` : nothing}
      <button class="plain" @click=${() => changes.make(() => run.keepWhatIf())}>${keep}</button>
      <button class="plain" @click=${() => changes.make(() => run.revertWhatIf())}>Revert</button>
    </p>
  </div>`;
}
