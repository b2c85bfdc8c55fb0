// The What if tab's slider for a shape, an input's time or a script's value.
import { html, nothing, type TemplateResult } from "lit";
import type { Run } from "../../state/run.js";
import type { App } from "../app.js";
import { controlChoice, type Group, variableGroups } from "./controls.js";
import { sliders } from "./sliders.js";

export class Vary {
  #name = "";
  #listed: { run: Run; steps: number; groups: Group[] } | undefined;

  constructor(readonly app: App) {}

  groups(run: Run): Group[] {
    if (this.#listed?.run !== run || this.#listed.steps !== run.stepsTaken)
      this.#listed = { run, steps: run.stepsTaken, groups: variableGroups(run) };
    return this.#listed.groups;
  }

  render(run: Run): TemplateResult {
    const choose = (name: string): void => {
      this.#name = name;
      this.app.playback.setPlaying(false);
    };
    const name = [this.#name, ...run.whatIfSettings(0).map((each) => each.name)].find(
      (each) => each.includes(".") && run.setting(0, each) !== undefined,
    );
    return html`<h3>A shape, or an input’s time</h3>
      ${controlChoice("What to vary", this.groups(run), name ?? "", choose)} ${name ? sliders(this.app, run, [name]) : nothing}`;
  }
}
