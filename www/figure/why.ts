// The Why panel on its own, for a figure.
import { html, type TemplateResult } from "lit";
import type { Lab } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import panelsCss from "../panels/panels.css?inline";
import { WhyPanel } from "../panels/why.js";

export function whyAlone(lab: Lab): (run: Run) => TemplateResult {
  const panel = new WhyPanel();
  lab.styles.add(panelsCss);
  return (run) => html`<div class="page" role="group" aria-label="Why" tabindex="0">${panel.render(lab, run)}</div>`;
}
