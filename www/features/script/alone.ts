// The script on its own, for a figure.
import { html, type TemplateResult } from "lit";
import type { Run } from "../../state/run.js";
import type { App } from "../app.js";
import { ScriptEditor } from "./editor.js";

export async function scriptAlone(app: App): Promise<(run: Run, editable: boolean) => TemplateResult> {
  const editor = await ScriptEditor.load(app);
  return (run, editable) => html`<div class="page script alone" role="group" aria-label="Script">
    ${run.script ? editor.render(run, editable, app.tabs.take()?.subject) : html`<p class="aside">This scenario has no script.</p>`}
  </div>`;
}
