import { html, nothing, type TemplateResult } from "lit";
import { openFile, saveScenario } from "../lab/files.js";
import type { Lab } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import { characterChoice } from "./fields.js";
import type { Panel } from "./panel.js";
import { keptRuns, presetList } from "./presets.js";

const PRESETS = ["tour", "platforms-tour", "modes-tour", "flight-and-forces", "root-motion-modes", "nav-patrol", "ledges"];

export class LevelPanel implements Panel {
  readonly title = "Level";

  render(lab: Lab, run: Run): TemplateResult {
    const browse = (event: Event) => (event.currentTarget as Element).parentElement!.querySelector("input")!.click();
    const open = (event: Event) => {
      const input = event.target as HTMLInputElement;
      const file = input.files?.[0];
      // Emptied, so that the same file can be chosen again once it is mended.
      input.value = "";
      if (file) void openFile(lab, file);
    };
    return html`
      <p class="lead">${run.info.name ?? "Untitled scenario"}</p>
      ${run.info.description ? html`<p class="aside">${run.info.description}</p>` : nothing}
      <div class="row">
        <button class="plain" @click=${browse}>Open scenario…</button>
        <button class="plain" @click=${() => saveScenario(lab)}>Save scenario</button>
        <input type="file" accept=".json,application/json" hidden @change=${open} />
      </div>
      <p class="aside">Or drop a .json file on the page. A saved scenario replays all that you did.</p>
      <h3>Presets</h3>
      ${presetList(lab, run, PRESETS)} ${keptRuns(lab)}
      ${run.exhibits.length > 0 ? html`<h3>Exhibits</h3><div class="row">${characterChoice(lab, run)}</div>` : nothing}
      <ul>${run.exhibits.map((exhibit) => html`<li class="field">
        <span class="name">${exhibit.name}</span>
        <button class="plain" aria-label="Go to ${exhibit.name}" @click=${() => lab.visit(exhibit)}>Go there</button>
        <p>${exhibit.description}</p>
      </li>`)}</ul>
      <p class="aside">SweepLab is our own implementation of Unreal-style movement, and is not affiliated with Epic Games.</p>`;
  }
}
