import { html, type TemplateResult } from "lit";
import type { EditTab } from "../edit/panel.js";
import type { Lab } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import type { Panel } from "./panel.js";

/** Fetches the editor, and the tools module under it, when the tab is first opened. */
export class EditPanel implements Panel {
  readonly title = "Edit";
  #tab: EditTab | "loading" | "failed" | undefined;

  async #load(lab: Lab): Promise<void> {
    this.#tab = "loading";
    this.#tab = await import("../edit/panel.js").then(({ EditTab }) => EditTab.load(lab)).catch(() => "failed" as const);
    lab.changed();
  }

  render(lab: Lab, run: Run): TemplateResult {
    if (!this.#tab) void this.#load(lab);
    if (typeof this.#tab === "object") return this.#tab.render(run);
    if (this.#tab !== "failed") return html`<p class="aside">Loading the editor…</p>`;
    return html`<p class="aside">The editor could not be fetched. Check the connection.</p>
      <button class="plain" @click=${() => this.#load(lab)}>Try again</button>`;
  }
}
