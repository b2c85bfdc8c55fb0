import { html, nothing, type TemplateResult } from "lit";
import type { Rules } from "../../engine/index.js";
import type { Run } from "../../state/run.js";
import { RULES, settingLabel, shown } from "../../ui/names.js";
import type { App } from "../app.js";
import type { WhatIf } from "./ghosts.js";

/** The what-if's settings, and the decision on which the old run and the new part. */
export function whatIfCard({ playback, selection, changes, tabs }: App, run: Run, { outcome }: WhatIf): TemplateResult {
  const divergence = outcome?.divergence;
  const go = (): void => {
    playback.setPlaying(false);
    playback.travel(divergence!.tick);
    tabs.open("Why");
  };
  const list = run
    .whatIfSettings(selection.followed)
    .map(({ name, before, now }) =>
      name === "rules"
        ? `it runs under ${RULES[now as Rules].replace("Guarded", "guarded")}`
        : `${settingLabel(name)} is ${shown(now)}${before === now ? " throughout" : `, not ${shown(before)}`}`,
    );
  return html`<div class="caption what-if card solid" part="caption" role="group" aria-label="What if">
    <p><b>What if ${list.join(", and ")}?</b></p>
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
      <button class="plain" @click=${() => changes.make(() => run.keepWhatIf())}>Keep</button>
      <button class="plain" @click=${() => changes.make(() => run.revertWhatIf())}>Revert</button>
    </p>
  </div>`;
}
