// Ready-made scenarios: the list of them, what the open one shows, and the way back from it.
import { html, nothing, type TemplateResult } from "lit";
import type { Fix } from "../../engine/index.js";
import { presetAddress } from "../files/presets.js";
import { openPreset } from "../files/open.js";
import type { Stores } from "../../state/stores.js";
import type { Run } from "../../state/run.js";
import { iconButton } from "../../ui/transport.js";
import { toggle } from "../../ui/fields.js";

// Only the titles are bundled.
const TITLES = import.meta.glob<string>("../../../scenarios/*.json", { eager: true, import: "name" });

/** `names` are files in scenarios/, without the extension. `chosen` is told of a click. */
export function presetList(stores: Stores, run: Run, names: readonly string[], chosen?: () => void): TemplateResult {
  return html`<ul class="presets">${names.map((name) => {
    const path = `../../../scenarios/${name}.json`;
    const open = (): void => {
      chosen?.();
      void openPreset(stores, name, presetAddress(name)!);
    };
    return html`<li><button aria-current=${run.origin.preset === name} @click=${open}>${TITLES[path]}</button></li>`;
  })}</ul>`;
}

function fixSwitch({ changes }: Stores, { info }: Run, fix: Fix): TemplateResult {
  // A scenario saved with its fix on no longer knows the faulty settings.
  return html`<div class="fix">
    ${toggle("Apply the fix", info.fixed, (on) => changes.setFix(on), !info.fix_is_reversible)}
    <p class="aside">${fix.description}. Switching restarts the run.</p>
  </div>`;
}

/** The open scenario's name, what it shows, and the switch for its fix. */
export function presetCard(stores: Stores, run: Run): TemplateResult {
  const { name, description, fix } = run.info;
  return html`
    <p class="lead">${name ?? "Untitled scenario"}</p>
    ${description ? html`<p>${description}</p>` : nothing} ${fix ? fixSwitch(stores, run, fix) : nothing}`;
}

/** The runs that were set aside, each with a way back. */
export function keptRuns(stores: Stores): TemplateResult | typeof nothing {
  if (stores.runs.kept.length === 0) return nothing;
  return html`<h3>Kept for your return</h3>
    <ul>${stores.runs.kept.map((run) => {
      const name = `${run.info.name ?? "Untitled scenario"}${run.networked && !run.origin.preset ? ", networked" : ""}`;
      return html`<li class="field">
        <span class="name">${name} <span class="aside">at&nbsp;${(run.tick / run.info.tick_rate).toFixed(1)}&nbsp;s</span></span>
        <button class="plain" aria-label="Return to ${name}" @click=${() => stores.runs.attempt(() => stores.runs.switchTo(run))}>Return</button>
        ${iconButton(`Discard ${name}`, "cross", () => stores.runs.discard(run))}
      </li>`;
    })}</ul>`;
}
