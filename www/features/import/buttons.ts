// What the side panel's tabs show of this.
import { html, nothing, type TemplateResult } from "lit";
import type { App } from "../app.js";
import type { Run } from "../../state/run.js";
import { withImporter } from "./entry.js";
import { takeFiles } from "./intake.js";

export function settingsTools(app: App): TemplateResult {
  return html`<div class="row">
    <button class="plain" @click=${() => withImporter(app, ({ openSettings }) => openSettings(app))}>Paste from Unreal…</button>
    <button class="plain" @click=${() => withImporter(app, ({ openCpp }) => openCpp(app))}>Copy as C++</button>
  </div>`;
}

export function compareTools(app: App, run: Run): TemplateResult {
  const { log } = run;
  const replays = log?.choice.replays !== undefined;
  const show = () =>
    replays ? app.tabs.open("Why", "recording") : withImporter(app, ({ openCompare }) => openCompare(app));
  const remove = () => {
    run.setLog(undefined);
    app.notices.tell({
      text: "The log is removed.",
      action: { label: "Undo", run: () => run.setLog(log) },
      holds: () => !run.log,
    });
  };
  return html`<h3>The real game</h3>
    <div class="row">
      <button class="plain" @click=${show}>${replays ? "Show the replay" : log ? "Show the comparison…" : "Compare with a log…"}</button>
      ${log ? html`<button class="plain" @click=${remove}>Remove the log</button>` : nothing}
      <button class="plain" @click=${() => withImporter(app, ({ exportFrames }) => exportFrames(app))}>Frames as CSV</button>
      <button class="plain" @click=${() => withImporter(app, ({ exportRecording }) => exportRecording(app))}>Save as a recording</button>
    </div>`;
}

/** Lets the user choose files of any kind that can be read. */
export function fileButton(app: App, title: string): TemplateResult {
  const browse = (event: Event) => ((event.currentTarget as Element).nextElementSibling as HTMLElement).click();
  const open = (event: Event) => {
    const input = event.target as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // Emptied, so that the same file can be chosen again once it is mended.
    input.value = "";
    void takeFiles(app, files);
  };
  return html`<button class="plain" @click=${browse}>${title}</button>
    <input type="file" accept=".json,.glb,.gltf,.bin,.obj,.t3d,.txt,.ini,.cpp,.h,.csv,.tsv,.log" multiple hidden @change=${open} />`;
}
