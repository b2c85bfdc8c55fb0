// The map on its own, for a figure.
import { html } from "lit";
import panelsCss from "../../ui/panels.css?inline";
import type { App } from "../app.js";
import type { Panel } from "../panel.js";
import { MapPanel } from "./panel.js";

export function mapAlone(app: App): Panel {
  app.styles.add(panelsCss);
  const panel = new MapPanel(app);
  return {
    render: (run) =>
      html`<div class="page map-page" part="map" role="group" aria-label="The call graph" tabindex="0">${panel.render(run)}</div>`,
  };
}
