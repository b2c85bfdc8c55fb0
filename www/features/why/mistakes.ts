import { html, nothing, type TemplateResult } from "lit";
import type { Mistake } from "../../engine/large-module.js";
import type { App } from "../app.js";
import { scriptSettings } from "../../engine/script.js";
import { lineLink } from "./line-link.js";

/** What the script did wrong, on which line, and where Unreal mends it. */
export function mistakeList(app: App, mistakes: Mistake[]): TemplateResult[] {
  const settings = scriptSettings(app.runs.current?.script);
  return mistakes.map(({ sentence, line, mended_in, switch: name }) => {
    const off = settings.find((each) => each.name === name && !each.value);
    return html`<div class="fix stack mistake">
      <p><b>${sentence}</b></p>
      ${line ? html`<p class="references">${lineLink(app, line)}</p>` : nothing}
      <p class="aside">In Unreal, it is mended in ${mended_in}.</p>
      ${off ? html`<button class="plain" @click=${() => app.changes.setWhatIf(off.name, true)}>What if ${off.unreal_name}?</button>` : nothing}
    </div>`;
  });
}
