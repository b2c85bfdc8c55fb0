// What the side panel's tabs show of this.
import { html, nothing, type TemplateResult } from "lit";
import type { Lab } from "../lab/lab.js";
import { GAME, withImporter } from "./entry.js";

export function settingsTools(lab: Lab): TemplateResult {
  return html`<div class="row">
    <button class="plain" @click=${() => withImporter(lab, ({ openSettings }) => openSettings(lab))}>Paste from Unreal…</button>
    <button class="plain" @click=${() => withImporter(lab, ({ openCpp }) => openCpp(lab))}>Copy as C++</button>
  </div>`;
}

export function compareTools(lab: Lab): TemplateResult {
  const ghost = lab.ghosts.get(GAME);
  const remove = () => {
    lab.ghosts.delete(GAME);
    lab.changed();
  };
  return html`<h3>The real game</h3>
    <div class="row">
      <button class="plain" @click=${() => withImporter(lab, ({ openCompare }) => openCompare(lab))}>${ghost ? "Show the comparison…" : "Compare with a log…"}</button>
      ${ghost ? html`<button class="plain" @click=${remove}>Remove the log</button>` : nothing}
      <button class="plain" @click=${() => withImporter(lab, ({ exportFrames }) => exportFrames(lab))}>Frames as CSV</button>
    </div>`;
}
