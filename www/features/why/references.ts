import { html, nothing, type TemplateResult } from "lit";
import type { TraceEntry } from "../../engine/index.js";
import { hasSite, siteAddress } from "../../lib/address.js";
import { settingLabel } from "../../ui/names.js";
import type { App } from "../app.js";
import { lineLink } from "./line-link.js";

/** The ways to an entry's line of the script, its setting and its lesson. */
export function references(app: App, { setting, lesson, event }: TraceEntry): TemplateResult | typeof nothing {
  const open = (): void => app.tabs.open("Settings", setting);
  const line = "line" in event ? event.line : undefined;
  if (!setting && !lesson && !line) return nothing;
  return html`<p class="references">
    ${line ? lineLink(app, line) : nothing}
    ${setting && app.isPlayground ? html`<button class="link" @click=${open}>${settingLabel(setting)}</button>` : nothing}
    ${lesson && hasSite() ? html`<a class="link" href=${siteAddress(`course/${lesson}.html`)} target="_blank" rel="noopener">Lesson: ${lesson.replace("-", " ")}</a>` : nothing}
  </p>`;
}
