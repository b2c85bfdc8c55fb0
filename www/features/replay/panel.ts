// The verdict on a recording: what would account for its disagreements, and each episode of them.
import { html, nothing, type TemplateResult } from "lit";
import type { Episode, Replay, SurfaceFinding } from "../../engine/large-module.js";
import type { Run } from "../../state/run.js";
import { numberBox } from "../../ui/fields.js";
import type { App } from "../app.js";
import type { Panel } from "../panel.js";
import { openStretch } from "./open.js";
import css from "./replay.css?inline";
import { type Review, reviewOf } from "./review.js";

/** Episodes and causes that are listed at once. */
const PAGE = 30;

/** Seconds of a stretch before and after an episode, or the present row. */
const MARGIN = 1.5;

export class ReplayPanel implements Panel {
  readonly #review: Review;
  #listed = PAGE;

  constructor(readonly app: App) {
    this.#review = reviewOf(app);
    app.styles.add(css);
  }

  #cause(sentence: string, ...actions: [label: string, run: () => void][]): TemplateResult {
    return html`<li><p>${sentence}</p>
      <span class="row">${actions.map(([label, run]) => html`<button class="plain" @click=${run}>${label}</button>`)}</span>
    </li>`;
  }

  #mend({ missing, extra }: SurfaceFinding): void {
    this.app.changes.make((run) =>
      missing ? run.addSlab(missing) : run.edit("Remove a shape", { delete: { list: "shapes", index: extra! } }, false),
    );
  }

  #causes({ suggestions, surfaces, actions, disagreements }: Replay): TemplateResult | typeof nothing {
    if (disagreements.length === 0) return nothing;
    const { changes, playback } = this.app;
    const show = (row: number): [string, () => void] => ["Show", () => this.#review.show(row)];
    // Each was fitted on top of those before it.
    const use = (count: number) => (): void => {
      playback.setPlaying(false);
      for (const { setting, value } of suggestions.slice(0, count)) changes.setWhatIf(setting, value);
    };
    const all = [
      ...suggestions.map(({ sentence }, index) =>
        this.#cause(sentence, [index > 0 ? "Use these" : "Use it", use(index + 1)]),
      ),
      ...surfaces.map((each) =>
        this.#cause(each.sentence, show(each.row), [each.missing ? "Add it" : "Remove it", () => this.#mend(each)]),
      ),
      ...actions.map(({ sentence, row }) => this.#cause(sentence, show(row))),
    ];
    return html`<h3>What would account for it</h3>
      ${all.length > 0 ? html`<ul aria-label="Causes">${all.slice(0, this.#listed)}</ul>` : html`<p class="aside">No setting, surface, launch or teleport was found to. The game may have movement code of its own.</p>`}`;
  }

  #episode(run: Run, { first, last, error, difference, ours, cause }: Episode): TemplateResult {
    const isOpen = run.shownTick >= first && run.shownTick <= last;
    return html`<li aria-current=${isOpen}>
      <button class="link" @click=${() => this.#review.show(first)}>${first === last ? `Row ${first}` : `Rows ${first} to ${last}`}</button>
      <span class="aside">up to ${error.toFixed(2)} cm</span>
      <p>${difference}</p>
      ${ours ? html`<p class="aside"><b>Ours:</b> ${ours}</p>` : nothing} ${cause ? html`<p class="aside">${cause}</p>` : nothing}
    </li>`;
  }

  /** The selection on the timeline, or else the episode or the row that is on show, with time on each side. */
  #stretch(run: Run, { episodes, rows }: Replay): [number, number] {
    const [{ range }, rate, tick] = [this.app.playback, run.info.tick_rate, run.shownTick];
    const { first = tick, last = tick } = episodes.find((each) => tick >= each.first && tick <= each.last) ?? {};
    const ends = range ? [range.from * rate, range.to * rate] : [first - MARGIN * rate, last + MARGIN * rate];
    const to = Math.min(Math.round(ends[1]!), rows - 1);
    return [Math.min(Math.max(Math.round(ends[0]!), 0), to - 1), to];
  }

  #report(run: Run, replay: Replay): TemplateResult {
    const [{ verdict, episodes, notes }, [from, to]] = [replay, this.#stretch(run, replay)];
    const more = (): void => {
      this.#listed += PAGE;
      this.app.changed();
    };
    return html`<p class="lead tone-${episodes.length > 0 ? "ghost" : "floor"}" role="status">${verdict}</p>
      ${episodes.length === 0 ? html`<p class="aside">We move as the game does, so One tick and A stretch explain the game itself.</p>` : nothing}
      ${this.#causes(replay)}
      <button class="plain" title="Opens them as an ordinary scenario, to change, minimize and share" @click=${() => openStretch(this.app, from, to)}>Run rows ${from} to ${to} freely</button>
      ${episodes.length > 0 ? html`<h3>Episodes</h3><ul class="episodes" aria-label="Episodes">${episodes.slice(0, this.#listed).map((each) => this.#episode(run, each))}</ul>` : nothing}
      ${episodes.length > this.#listed ? html`<button class="link" @click=${more}>Show more</button>` : nothing}
      ${notes.map((note) => html`<p class="aside">${note}</p>`)}`;
  }

  render(run: Run): TemplateResult {
    this.#review.follow(run);
    const [{ result, busy, error }, log] = [this.#review.job, run.log!];
    const set = (tolerance: number): void => {
      run.setLog({ ...log, choice: { ...log.choice, tolerance } });
      this.app.changed();
    };
    return html`<div class="replay" aria-busy=${busy}>
      ${result ? this.#report(run, result) : html`<p class="aside" role="status">${error ?? "Replaying…"}</p>`}
      <label class="row aside">Tolerance ${numberBox({ label: "Tolerance", unit: "cm", value: log.choice.tolerance, set })}</label>
    </div>`;
  }
}
