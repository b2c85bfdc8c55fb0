// The switch between Unreal's rules and ours, and each guard's own switch.
import { html, type TemplateResult } from "lit";
import type { Rules } from "../../engine/index.js";
import { describedSettings } from "../../engine/meanings.js";
import { capitalised } from "../../lib/text.js";
import type { Run } from "../../state/run.js";
import type { Stores } from "../../state/stores.js";
import { toggle } from "../../ui/fields.js";
import { RULES } from "../../ui/names.js";

const ABOUT: Record<Rules, string> = {
  unreal: "Unreal’s faults show. Switch a guard on to see whether it cures yours.",
  guarded: "Guards prevent some of Unreal’s faults, so your game’s bug may not show.",
};

export function rulesSection({ playback, changes, selection }: Stores, run: Run): TemplateResult {
  const set = (name: string, value: Rules | boolean): void => {
    playback.setPlaying(false);
    changes.setWhatIf(name, value);
  };
  const guards = describedSettings()
    .filter(({ guard, group }) => guard && (run.networked || !group.startsWith("Network")))
    .map(({ name, meaning }) => ({ name, meaning, on: run.setting(selection.followed, name) === true }));
  const title = (name: string): string => capitalised(name.replace(/^(net_)?(guard|enable)_/, "").replaceAll("_", " "));
  return html`<h3>Rules</h3>
    <div class="segments wide" role="group" aria-label="Rules">
      ${(["unreal", "guarded"] as const).map((rules) => html`<button aria-pressed=${run.info.rules === rules} @click=${() => set("rules", rules)}>${RULES[rules]}</button>`)}
    </div>
    <p class="aside">${ABOUT[run.info.rules]}</p>
    <details class="group">
      <summary>Guards: ${guards.filter(({ on }) => on).length} of ${guards.length} on</summary>
      <ul>${guards.map(
        ({ name, meaning, on }) => html`<li class="field">
        <span class="name">${toggle(title(name), on, (next) => set(name, next))}</span><p>${meaning}</p>
      </li>`,
      )}</ul>
    </details>`;
}
