import { html } from "lit";
import type { App } from "../features/app.js";
import type { Panel } from "../features/panel.js";
import { OnDemand } from "../ui/on-demand.js";

/** A panel whose code is fetched when it is first opened. */
export function fetched(app: App, name: string, load: () => Promise<Panel>): Panel {
  const panel = new OnDemand(load, app.changed);
  const failure = html`<p class="aside">The ${name} could not be fetched. Check the connection.</p>
    <button class="plain" @click=${() => panel.retry()}>Try again</button>`;
  let awaited: string | undefined;
  return {
    render(run, subject = awaited) {
      const content = panel.get()?.render(run, subject);
      awaited = content ? undefined : subject;
      return content ?? (panel.failed ? failure : html`<p class="aside">Loading the ${name}…</p>`);
    },
  };
}
