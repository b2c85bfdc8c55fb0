// The largest obstacles that these settings can pass, beside a preset's and the textbook's.
import { html, type TemplateResult } from "lit";
import { runJob } from "../../engine/job.js";
import { loadTools, type Preset, type Reach } from "../../engine/large-module.js";
import { openRun } from "../../state/open.js";
import type { Run } from "../../state/run.js";
import { choice } from "../../ui/fields.js";
import type { App } from "../app.js";
import { Latest } from "../files/latest.js";
import css from "./reach.css?inline";

type Column = [reach: Reach, packed: Uint8Array | undefined][];

/** Milliseconds that the settings must stay unchanged, so that a slider does not start a job in each frame. */
const SETTLING = 250;

const measured = (size: number, { unit }: Reach): string => `${size.toFixed(1)}${unit === "°" ? "" : " "}${unit}`;

export class ReachTable {
  readonly #job: Latest<[own: Column, other: Column]>;
  #presets: Preset[] = [];
  #beside = 1;
  /** What the table is for. Undefined until it has been asked for. */
  #subject: string | undefined;

  constructor(readonly app: App) {
    this.#job = new Latest(app);
    app.styles.add(css);
  }

  #subjectOf(run: Run): string {
    return JSON.stringify([
      run.chosenParams(this.app.selection.followed),
      run.info.tick_rate,
      run.info.rules,
      run.script,
      this.#beside,
    ]);
  }

  #measure(run: Run): void {
    const [delay, scenario, character] = [this.#subject ? SETTLING : 0, run.pack(), this.app.selection.followed];
    this.#subject = this.#subjectOf(run);
    void this.#job.start(async (signal) => {
      this.#presets = (await loadTools()).settingsPresets();
      const of = (preset?: string): Promise<Column> => runJob("reachOf", [scenario, character, preset], { signal });
      return Promise.all([of(), of(this.#presets[this.#beside]!.text)]);
    }, delay);
  }

  #cell([reach, packed]: Column[number], whose: string): TemplateResult {
    if (reach.size === undefined) return html`<td>None</td>`;
    const open = (): unknown =>
      openRun(this.app, { name: reach.title, keep: true, origin: { repeatable: true, finite: true } }, () => ({
        packed: packed!,
      }));
    return html`<td><button class="link" aria-label="${reach.title}, ${whose}: ${measured(reach.size, reach)}" title="Open the run" @click=${open}>${measured(reach.size, reach)}</button></td>`;
  }

  #table([own, other]: [Column, Column]): TemplateResult {
    const titles = this.#presets.map(({ title }) => title);
    const choose = (index: number): void => {
      this.#beside = index;
      this.app.changed();
    };
    return html`<table class="reach" aria-busy=${this.#job.busy}>
        <thead><tr><td></td><th scope="col">These</th><th scope="col">Preset</th><th scope="col">Textbook</th></tr></thead>
        <tbody>${own.map(
          (
            cell,
            index,
          ) => html`<tr><th scope="row">${cell[0].title}</th>${this.#cell(cell, "these settings")}${this.#cell(other[index]!, "the preset")}
            <td title=${cell[0].formula}>${measured(cell[0].textbook, cell[0])}</td></tr>`,
        )}</tbody>
      </table>
      <div class="row">Preset ${choice("Preset to compare with", titles, this.#beside, choose)}</div>`;
  }

  render(run: Run): TemplateResult {
    if (this.#subject && this.#subject !== this.#subjectOf(run)) this.#measure(run);
    const { result, busy } = this.#job;
    return html`<h3>What these settings can pass</h3>
      ${result ? this.#table(result) : html`<button class="plain" ?disabled=${busy} @click=${() => this.#measure(run)}>${busy ? "Trying…" : "Find the highest ledge, the widest gap…"}</button>`}
      ${this.#job.alert()}`;
  }
}
