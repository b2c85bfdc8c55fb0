import { html, type TemplateResult } from "lit";
import type { HuntTab } from "../hunt/tab.js";
import type { Lab } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import type { Panel } from "./panel.js";

/** Fetches the hunt's own code when the tab is first opened. */
export class HuntPanel implements Panel {
  readonly title = "Hunt";
  #tab: HuntTab | "loading" | "failed" | undefined;

  async #load(lab: Lab): Promise<void> {
    this.#tab = "loading";
    this.#tab = await import("../hunt/tab.js").then(({ HuntTab }) => new HuntTab(lab), () => "failed" as const);
    lab.changed();
  }

  render(lab: Lab, run: Run): TemplateResult {
    if (!this.#tab) void this.#load(lab);
    if (typeof this.#tab === "object") return this.#tab.render(run);
    return html`<p class="aside">${this.#tab === "failed" ? "The hunt could not be fetched. Check the connection, then reload the page." : "Loading…"}</p>`;
  }
}
