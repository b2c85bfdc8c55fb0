import { html, type TemplateResult } from "lit";
import type { App } from "../features/app.js";
import type { Panel } from "../features/panel.js";
import { WhyPanel } from "../features/why/panel.js";
import type { Run } from "../state/run.js";
import { fetched } from "./fetched-panel.js";

/** Two ways to see one tick: as a tree, or on the map. */
export class WhyTab implements Panel {
  readonly #ways: Record<"Tree" | "Map", Panel>;
  #way: "Tree" | "Map" = "Tree";

  constructor(readonly app: App) {
    this.#ways = {
      Tree: new WhyPanel(app),
      Map: fetched(app, "map", async () => new (await import("../features/map/panel.js")).MapPanel(app)),
    };
  }

  render(run: Run): TemplateResult {
    const choose = (way: "Tree" | "Map") => (): void => {
      this.#way = way;
      this.app.changed();
    };
    return html`<div class="segments wide ways" role="group" aria-label="Show as">
        ${(["Tree", "Map"] as const).map((way) => html`<button aria-pressed=${way === this.#way} @click=${choose(way)}>${way}</button>`)}
      </div>
      ${this.#ways[this.#way].render(run)}`;
  }
}
