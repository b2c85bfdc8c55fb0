// Ready-made scenarios: the list of them, what the open one shows, and the way back from it.
import { html, nothing, type TemplateResult } from "lit";
import type { Fix, ParamValue } from "../engine.js";
import { presetAddress } from "../figure/presets.js";
import { openPreset } from "../lab/files.js";
import type { Lab } from "../lab/lab.js";
import { type Run, setting } from "../lab/run.js";
import { iconButton } from "../ui/transport.js";
import { toggle } from "./fields.js";

// Only the titles are bundled.
const TITLES = import.meta.glob<string>("../../scenarios/*.json", { eager: true, import: "name" });

/** `names` are files in scenarios/, without the extension. `chosen` is told of a click. */
export function presetList(lab: Lab, run: Run, names: readonly string[], chosen?: () => void): TemplateResult {
  return html`<ul class="presets">${names.map((name) => {
    const path = `../../scenarios/${name}.json`;
    const open = (): void => {
      chosen?.();
      void openPreset(lab, name, presetAddress(name)!);
    };
    return html`<li><button aria-current=${run.origin.preset === name} @click=${open}>${TITLES[path]}</button></li>`;
  })}</ul>`;
}

function fixSwitch(lab: Lab, run: Run, fix: Fix): TemplateResult {
  const cured = (values: ParamValue[]): boolean => [...fix.params].every(([name, value]) => setting(values, name) === value);
  const unfixed = run.origin.unfixed ?? [];
  const set = (on: boolean): void => {
    lab.attempt(() => {
      for (const [name, value] of fix.params) {
        unfixed.forEach((values, character) => run.apply({ type: "set_param", character, name, value: on ? value : setting(values, name) ?? value }));
      }
      lab.reset();
      lab.setPlaying(true);
    });
  };
  // A scenario saved with its fix on no longer knows the faulty settings.
  return html`<div class="fix">
    ${toggle("Apply the fix", unfixed.every((_, character) => cured(run.params(character))), set, unfixed.every(cured))}
    <p class="aside">${fix.description}. Switching restarts the run.</p>
  </div>`;
}

/** The open scenario's name, what it shows, and the switch for its fix. */
export function presetCard(lab: Lab, run: Run): TemplateResult {
  const { name, description, fix } = run.info;
  return html`
    <p class="lead">${name ?? "Untitled scenario"}</p>
    ${description ? html`<p>${description}</p>` : nothing} ${fix ? fixSwitch(lab, run, fix) : nothing}`;
}

/** The runs that were set aside, each with a way back. */
export function keptRuns(lab: Lab): TemplateResult | typeof nothing {
  if (lab.kept.length === 0) return nothing;
  return html`<h3>Kept for your return</h3>
    <ul>${lab.kept.map((run) => {
      const name = `${run.info.name ?? "Untitled scenario"}${run.networked && !run.origin.preset ? ", networked" : ""}`;
      return html`<li class="field">
        <span class="name">${name} <span class="aside">at&nbsp;${(run.tick / run.info.tick_rate).toFixed(1)}&nbsp;s</span></span>
        <button class="plain" aria-label="Return to ${name}" @click=${() => lab.attempt(() => lab.switchTo(run))}>Return</button>
        ${iconButton(`Discard ${name}`, "cross", () => lab.discard(run))}
      </li>`;
    })}</ul>`;
}
