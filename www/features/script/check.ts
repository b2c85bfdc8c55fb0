// "Check my ability": the script under many conditions, run in a worker.
import { html, nothing, type TemplateResult } from "lit";
import { runJob } from "../../engine/job.js";
import type { AbilityReport, Tools, Trial, TrialOutcome } from "../../engine/large-module.js";
import { openRun } from "../../state/open.js";
import type { Run } from "../../state/run.js";
import type { App } from "../app.js";
import { Task } from "../hunt/task.js";
import { mistakeList } from "../why/mistakes.js";

const OUTCOMES: Record<TrialOutcome, { text: string; tone: string }> = {
  in_sync: { text: "In sync", tone: "floor" },
  recovers: { text: "Recovers", tone: "perch" },
  desynchronised: { text: "Out of sync", tone: "refused" },
  stopped: { text: "Stopped", tone: "refused" },
};

export class AbilityCheck {
  readonly #task: Task<[done: number, all: number]>;
  /** `script` is the JSON of the one that was checked. */
  #result: { report: AbilityReport; scenario: Uint8Array; script: string } | undefined;
  /** The run that was checked, and the trials opened from it. */
  #runs = new WeakSet<Run>();

  constructor(
    readonly app: App,
    readonly tools: Tools,
  ) {
    this.#task = new Task(app, "Could not check the ability: ");
  }

  async start(run: Run): Promise<void> {
    const [scenario, script] = [run.pack(), JSON.stringify(run.script)];
    [this.#result, this.#runs] = [undefined, new WeakSet([run])];
    const report = await this.#task.start((options) => runJob("checkAbility", [scenario], options));
    if (report) this.#result = { report, scenario, script };
    this.app.changed();
  }

  async #open(scenario: Uint8Array, index: number, { tick }: Trial): Promise<void> {
    const { app } = this;
    const opening = {
      name: "the trial",
      origin: { repeatable: true, finite: true },
      keep: !app.runs.current?.origin.finite,
    };
    const trial = await openRun(app, opening, () => ({ packed: this.tools.abilityTrial(scenario, index) }));
    if (!trial) return;
    this.#runs.add(trial);
    app.playback.setPlaying(tick === undefined);
    app.playback.travel(tick ?? 0);
    const kept = app.runs.kept.at(-1);
    if (kept)
      app.notices.tell({
        text: "This is the trial’s run. Yours is kept.",
        action: { label: "Return", run: () => app.runs.attempt(() => app.runs.switchTo(kept)) },
        holds: () => app.runs.kept.includes(kept),
      });
  }

  render(run: Run): TemplateResult | typeof nothing {
    if (this.#task.running) {
      const [done, all] = this.#task.progress ?? [0, 1];
      return html`<div class="row"><progress aria-label="Trials done" value=${done} max=${all}></progress>
        <button class="link" @click=${() => this.#task.cancel()}>Cancel</button></div>`;
    }
    if (!this.#result) return nothing;
    const { report, scenario, script } = this.#result;
    const isSame = script === JSON.stringify(run.script);
    // Under another scenario's script, its lines would quote the wrong code.
    if (!isSame && !this.#runs.has(run)) return nothing;
    const cell = (
      trial: Trial,
      index: number,
    ) => html`<button class="tone-${OUTCOMES[trial.outcome].tone}" title=${trial.detail ?? "Open this run"}
      @click=${() => this.#open(scenario, index, trial)}>
      <span>${trial.name}</span><b>${OUTCOMES[trial.outcome].text}${trial.corrections > 0 ? ` · ${trial.corrections} ${trial.corrections === 1 ? "correction" : "corrections"}` : ""}</b>
    </button>`;
    return html`<section class="stack" aria-label="Result of the check">
      <p role="status"><b>${report.summary}</b> ${isSame ? nothing : "The script has changed since."}</p>
      ${mistakeList(this.app, report.mistakes)}
      <div class="trials">${report.trials.map(cell)}</div>
      <p class="aside">${report.input} Choose a trial to open its run.</p>
    </section>`;
  }
}
