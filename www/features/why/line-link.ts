import { html, type TemplateResult } from "lit";
import { sourceOf } from "../../engine/script.js";
import type { App } from "../app.js";

/** Quotes a line. Where there is an editor, a click lights the line in it. */
export function lineLink(app: App, line: number): TemplateResult {
  const script = app.runs.current?.script;
  const code = html`<code>${script && sourceOf(script).split("\n")[line - 1]?.trim()}</code>`;
  return app.isPlayground || app.styles.root.querySelector(".script")
    ? html`<span><button class="link" @click=${() => app.tabs.open("Script", String(line))}>Line ${line}</button> ${code}</span>`
    : html`<span>Line ${line}: ${code}</span>`;
}
