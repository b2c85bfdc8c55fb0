// Minimizing a run whose expectation fails: the button, the progress, and the counts.
import { html, nothing, type TemplateResult } from "lit";
import type { Minimized, MinimizeProgress, Size } from "../../engine/large-module.js";
import { openRun } from "../../state/open.js";
import type { Stores } from "../../state/stores.js";
import type { Run } from "../../state/run.js";
import { runJob } from "../../engine/job.js";
import { Task } from "./task.js";

const ROWS: [keyof Size, string][] = [
  ["shapes", "Shapes"],
  ["triangles", "Triangles"],
  ["characters", "Characters"],
  ["inputs", "Inputs"],
  ["settings", "Settings"],
  ["seconds", "Seconds"],
];

export const count = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 2 });
export const counted = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

function counts({ before, after, reason }: Minimized): TemplateResult {
  return html`<table class="hit shrunk">
      <thead><tr><th></th><th>Before</th><th>After</th></tr></thead>
      <tbody>${ROWS.filter(([key]) => before[key] > 0).map(
        ([key, name]) => html`<tr>
        <th scope="row">${name}</th><td>${count(before[key])}</td><td>${count(after[key])}</td>
      </tr>`,
      )}</tbody>
    </table>
    <p class="aside">It fails in the same way, at the same place. ${reason ?? nothing} Share it as a link, or save it as a test for <code>sweeplab run</code>.</p>`;
}

export class Minimizer {
  readonly #task: Task<MinimizeProgress>;
  /** The smallest so far, of the minimization that is under way. */
  #best: Minimized | undefined;
  /** What Stop has kept. */
  #stopped: Minimized | undefined;
  readonly #results = new WeakMap<Run, Minimized>();

  /** `onOpen` is told each result, and the run that it was made from. */
  constructor(
    readonly stores: Stores,
    readonly onOpen: (small: Run, large: Run) => void,
  ) {
    this.#task = new Task(stores, "Could not minimize: ");
  }

  async #start(run: Run): Promise<void> {
    const [{ stores }, scenario] = [this, run.pack()];
    this.#best = this.#stopped = undefined;
    const finished = await this.#task.start(({ signal, onProgress }) =>
      runJob("minimize", [scenario], {
        signal,
        onProgress: (progress: MinimizeProgress) => {
          this.#best = progress.best ?? this.#best;
          onProgress(progress);
        },
      }),
    );
    const result = finished ?? this.#stopped;
    if (!result) return;
    const prepare = (small: Run): void => {
      this.#results.set(small, result);
      this.onOpen(small, run);
    };
    const opening = {
      name: "the minimized scenario",
      origin: { repeatable: false, finite: true },
      keep: true,
      prepare,
    };
    const open = (): void => void openRun(stores, opening, () => ({ packed: result.scenario }));
    if (stores.runs.current === run) open();
    else stores.notices.tell({ text: "The minimized scenario is ready.", action: { label: "Open", run: open } });
  }

  #progress(): TemplateResult {
    const size = this.#best?.after;
    const stop = (): void => {
      this.#stopped = this.#best;
      this.#task.cancel();
    };
    const triangles = size?.triangles ? `, ${counted(size.triangles, "triangle")}` : "";
    return html`<progress aria-label="Minimizing" value=${this.#task.progress?.spent ?? nothing}></progress>
      <div class="row spread">
        <span class="aside">${size ? `${counted(size.shapes, "shape")}${triangles} and ${count(size.seconds)} s left` : "Starting…"}</span>
        <span class="row">
          <button class="plain" ?disabled=${!size} @click=${stop}>Stop and keep this</button>
          <button class="plain" aria-label="Cancel minimizing" @click=${() => this.#task.cancel()}>Cancel</button>
        </span>
      </div>`;
  }

  render(run: Run): TemplateResult {
    if (this.#task.running) return this.#progress();
    const verdicts = this.stores.runs.verdicts(run);
    if (run.judging) this.stores.changed();
    if (!verdicts) return html`<p class="aside">Testing…</p>`;
    const failed = verdicts.find(({ failure }) => failure);
    if (!failed) {
      const state =
        verdicts.length > 0
          ? html`<b class="tone-floor">Holds.</b> No expectation of this run fails.`
          : "This run has no expectations.";
      return html`<p class="aside">${state} When one fails, Minimize drops every triangle, input, second and setting that the failure does not need.</p>`;
    }
    const result = this.#results.get(run);
    const shown = run.touched ? undefined : result;
    const offer = shown ? "This is the smallest so far." : "Keep only what it needs to fail.";
    return html`<p class="verdict"><b class="tone-refused">Fails.</b> ${failed.sentence}</p>
      ${shown ? counts(shown) : nothing}
      ${
        shown?.finished
          ? nothing
          : html`<div class="row"><button class="plain primary" @click=${() => this.#start(run)}>${shown ? "Minimize further" : "Minimize"}</button><span class="aside">${offer}</span></div>`
      }`;
  }
}
