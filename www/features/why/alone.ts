// The Why panel on its own, for a figure.
import { html } from "lit";
import type { App } from "../app.js";
import type { Panel } from "../panel.js";
import panelsCss from "../../ui/panels.css?inline";
import { WhyPanel } from "./panel.js";

export function whyAlone(app: App): Panel {
  const panel = new WhyPanel(app);
  app.styles.add(panelsCss);
  return {
    render: (run) => html`<div class="page" role="group" aria-label="Why" tabindex="0">${panel.render(run)}</div>`,
  };
}
