import { html, nothing } from "lit";
import { OnDemand } from "../../ui/on-demand.js";
import type { App } from "../app.js";

/** Renders the code of whatever is picked. Nothing is fetched until something is, and an exported page has no source. */
export function codeOnDemand(app: App): () => unknown {
  if (BUILD_STANDALONE) return () => nothing;
  const pane = new OnDemand(async () => new (await import("./pane.js")).CodePane(app), app.changed);
  const failure = html`<p class="aside">The code could not be fetched. Check the connection, then reload the page.</p>`;
  return () => {
    const { picked } = app.selection;
    return picked ? (pane.get()?.render(picked) ?? (pane.failed ? failure : nothing)) : nothing;
  };
}
