import { html, nothing, type TemplateResult } from "lit";
import { compareTools } from "../import/buttons.js";
import { saveScenario } from "../lab/files.js";
import { takeFiles } from "../lab/intake.js";
import type { Lab } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import { drafts } from "../playground.js";
import { iconButton } from "../ui/transport.js";
import { characterChoice } from "./fields.js";
import type { Panel } from "./panel.js";
import { keptRuns, presetCard, presetList } from "./presets.js";

const PRESETS = ["tour", "platforms-tour", "modes-tour", "flight-and-forces", "root-motion-modes", "nav-patrol", "ledges"];

/** Drafts other than those that are open or kept. */
function draftList(lab: Lab, run: Run): TemplateResult | typeof nothing {
  const store = drafts(lab);
  const others = store.all.filter(({ id }) => ![run, ...lab.kept].some(({ origin }) => origin.draft === id));
  if (others.length === 0) return nothing;
  return html`<h3>Drafts in this browser</h3>
    <ul>${others.map(({ id, name, saved }) => html`<li class="field">
      <span class="name">${name} <span class="aside">${new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</span></span>
      <button class="plain" aria-label="Open the draft ${name}" @click=${() => store.open(id, true)}>Open</button>
      ${iconButton(`Delete the draft ${name}`, "cross", () => void store.discard(id))}
    </li>`)}</ul>`;
}

export class LevelPanel implements Panel {
  readonly title = "Level";

  render(lab: Lab, run: Run): TemplateResult {
    const browse = (event: Event) => (event.currentTarget as Element).parentElement!.querySelector("input")!.click();
    const open = (event: Event) => {
      const input = event.target as HTMLInputElement;
      const files = [...(input.files ?? [])];
      // Emptied, so that the same file can be chosen again once it is mended.
      input.value = "";
      void takeFiles(lab, files);
    };
    return html`
      ${presetCard(lab, run)}
      <div class="row">
        <button class="plain" @click=${browse}>Open or import…</button>
        <button class="plain" @click=${() => saveScenario(lab)}>Save scenario</button>
        <input type="file" accept=".json,.glb,.gltf,.bin,.obj,.t3d,.txt,.ini,.csv,.tsv,.log" multiple hidden @change=${open} />
      </div>
      <p class="aside">A scenario, or your own level: .glb, .gltf, .obj, or actors copied in Unreal. You can also drop or paste one, or a link. A saved scenario replays all that you did.</p>
      ${compareTools(lab)}
      <h3>Presets</h3>
      ${presetList(lab, run, PRESETS)} ${keptRuns(lab)} ${draftList(lab, run)}
      ${run.exhibits.length > 0 ? html`<h3>Exhibits</h3><div class="row">${characterChoice(lab, run)}</div>` : nothing}
      <ul>${run.exhibits.map((exhibit) => html`<li class="field">
        <span class="name">${exhibit.name}</span>
        <button class="plain" aria-label="Go to ${exhibit.name}" @click=${() => lab.visit(exhibit)}>Go there</button>
        <p>${exhibit.description}</p>
      </li>`)}</ul>
      <p class="aside">SweepLab is our own implementation of Unreal-style movement, and is not affiliated with Epic Games.</p>`;
  }
}
