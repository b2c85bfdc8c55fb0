// Plots of a script's variables, below the others: as the player's machine has them, and as the server does.
import { html, type TemplateResult } from "lit";
import type { Run } from "../../state/run.js";
import type { Stores } from "../../state/stores.js";
import type { Chart, Point } from "../../ui/chart.js";
import { choice } from "../../ui/fields.js";
import { HEAD_HEIGHT, PLOTS, ROWS } from "./strip.js";

/** More would leave the picture no room. Each has a list of all the variables. */
const MAX_PLOTS = 2;
/** The smallest span that fills a plot, so that rounding is not magnified into hills. */
const LEAST_SPAN = 0.01;

export class StatePlots {
  /** The names that the user has chosen, by plot. */
  chosen: readonly string[] = [];
  #run: Run | undefined;
  #character = 0;
  #names: string[] = [];
  /** For each tick: every variable on the player's machine, and then on the server. */
  #values: number[] = [];
  readonly #watched = new WeakSet<Run>();

  /** Takes in what has been simulated since the last call. Gives the index of each plot's variable. */
  #read(run: Run, character: number): number[] {
    if (!run.script) return [];
    if (run !== this.#run || character !== this.#character)
      [this.#run, this.#character, this.#values] = [run, character, []];
    if (!this.#watched.has(run))
      run.rewritten.listen((tick) => run === this.#run && this.#values.splice(tick * 2 * this.#names.length));
    this.#watched.add(run);
    const names = (this.#names = run.scripting.stateNames());
    if (names.length === 0) return [];
    for (const value of run.scripting.stateTrack(character, this.#values.length / (2 * names.length)))
      this.#values.push(value);
    return names
      .slice(0, MAX_PLOTS)
      .map((name, plot) => names.indexOf(names.includes(this.chosen[plot]!) ? this.chosen[plot]! : name));
  }

  gutter({ selection, changed }: Stores, run: Run): TemplateResult[] {
    return this.#read(run, selection.followed).map((variable, plot, all) => {
      const choose = (index: number): void => {
        this.chosen = all.map((each, at) => this.#names[at === plot ? index : each]!);
        changed();
      };
      const value = this.#values[run.tick * 2 * this.#names.length + variable];
      return html`<p>${choice(`Variable of plot ${plot + 1}`, this.#names, variable, choose)}<b>${value === undefined ? "none" : Number(value.toFixed(2))}</b></p>`;
    });
  }

  /** Each pixel column keeps its least and greatest value, so that no spike is lost. */
  #line(chart: Chart, rate: number, column: number): Point[] {
    const [width, line] = [2 * this.#names.length, [] as Point[]];
    const first = Math.max(Math.floor(chart.axis.from * rate), 0);
    const last = Math.min(Math.ceil(chart.axis.to * rate), this.#values.length / width - 1);
    const stride = Math.max(1, Math.floor(rate / chart.pixelsPerSecond));
    for (let start = first - (first % stride); start <= last; start += stride) {
      let [min, max] = [Infinity, -Infinity];
      for (let tick = start; tick < start + stride && tick <= last; tick++) {
        const value = this.#values[tick * width + column]!;
        [min, max] = [Math.min(min, value), Math.max(max, value)];
      }
      for (const value of min >= (line.at(-1)?.[1] ?? min) ? [min, max] : [max, min])
        line.push([chart.x(start / rate), value]);
    }
    return line;
  }

  draw(chart: Chart, run: Run, character: number): void {
    const { right } = chart.axis;
    this.#read(run, character).forEach((variable, plot) => {
      const top = HEAD_HEIGHT + (PLOTS.length + plot) * ROWS.plot;
      const own = this.#line(chart, run.info.tick_rate, variable);
      const server = run.networked ? this.#line(chart, run.info.tick_rate, this.#names.length + variable) : [];
      const values = [...own, ...server].map(([, value]) => value);
      const low = Math.min(...values);
      const span = Math.max(Math.max(...values) - low, LEAST_SPAN);
      const placed = (line: Point[]): Point[][] => [
        line.map(([x, value]) => [x, top + ROWS.plot - 4 - ((value - low) / span) * (ROWS.plot - 8)]),
      ];
      chart.stroke(
        [
          [
            [0, top + 0.5],
            [right, top + 0.5],
          ],
        ],
        { tone: "rule" },
      );
      chart.stroke(placed(server), { tone: "ink", dash: [3, 3] });
      chart.stroke(placed(own), { tone: "authored", width: 1.25 });
      if (run.networked && plot === 0)
        chart.text("dashed: server", [right - 4, top + ROWS.plot / 2], { align: "right" });
    });
  }
}
