// Following one move, leg by leg.
import { html, nothing, type TemplateResult } from "lit";
import type { Leg } from "../../engine/large-module.js";
import type { Run } from "../../state/run.js";
import { viewTitle } from "../../ui/names.js";
import { iconButton } from "../../ui/transport.js";
import type { App } from "../app.js";

interface Followed {
  run: Run;
  revision: number;
  character: number;
  legs: Leg[];
  /** The leg that was last stepped to. */
  chosen: number;
}

export class Journey {
  #followed: Followed | undefined;
  #starting = false;

  constructor(readonly app: App) {}

  /** Empty unless a move is being followed. Any change to the run may have changed its fate, and ends that. */
  legs(run: Run): Leg[] {
    const followed = this.#followed;
    const holds =
      followed?.run === run && followed.revision === run.revision && followed.character === this.app.selection.followed;
    if (followed && !holds) this.#stop();
    return this.#followed?.legs ?? [];
  }

  /** The leg that the tick on show has reached, so that playing and scrubbing follow the move too. */
  current(run: Run): number {
    const [legs, chosen] = [this.legs(run), this.#followed?.chosen ?? 0];
    return legs[chosen]?.tick === run.shownTick ? chosen : legs.findLastIndex(({ tick }) => tick <= run.shownTick);
  }

  #stop(): void {
    this.#followed = undefined;
    this.app.selection.inspect(undefined);
  }

  goTo(index: number): void {
    const { playback, selection } = this.app;
    const leg = this.#followed?.legs[index];
    if (!leg) return;
    this.#followed!.chosen = index;
    playback.setPlaying(false);
    playback.seek(leg.tick);
    selection.inspect(leg.view);
  }

  /** `views` are those that have a lane. It takes the large module. */
  async #start(views: number[]): Promise<void> {
    const { runs, playback, selection, notices } = this.app;
    const asked = runs.current;
    this.#starting = true;
    playback.setPlaying(false);
    await runs.useTools().catch((error: unknown) => notices.fail(error, "Could not follow the move: "));
    this.#starting = false;
    runs.attempt((run) => {
      if (run !== asked || !run.hasTools) return;
      run.catchUp();
      const character = selection.followed;
      // A move that is sent again in every tick is told of once.
      const legs = run
        .journey(Math.max(run.tick, 1), character)
        .filter(({ view }) => views.includes(view))
        .filter(({ sentence }, at, all) => all.findIndex((each) => each.sentence === sentence) === at);
      if (legs.length === 0) return notices.tell({ text: "This character makes no move in the seconds that follow." });
      this.#followed = { run, revision: run.revision, character, legs, chosen: 0 };
      this.goTo(0);
    });
    this.app.changed();
  }

  render(run: Run, views: number[]): TemplateResult {
    const [legs, at] = [this.legs(run), this.current(run)];
    if (legs.length === 0)
      return html`<div class="journey idle">
        <p><b>Tick ${run.tick}</b> went through what is lit.</p>
        ${BUILD_STANDALONE ? nothing : html`<button class="plain primary" ?disabled=${this.#starting} @click=${() => this.#start(views)}>Follow this move</button>`}
      </div>`;
    const leg = legs[at];
    const since = (tick: number): string => (((tick - legs[0]!.tick) * 1000) / run.info.tick_rate).toFixed(0);
    const counted =
      leg && `${at + 1} of ${legs.length} · ${viewTitle(run.info.views[leg.view]!)} · ${since(leg.tick)} ms`;
    return html`<div class="journey" role="group" aria-label="The move’s journey">
      <h3>${counted ?? "Before the move"}</h3>
      <div class="row">
        ${iconButton("Previous leg", "left", () => this.goTo(at - 1))} ${iconButton("Next leg", "right", () => this.goTo(at + 1))}
        ${iconButton("Stop following", "cross", () => this.#stop())}
      </div>
      <p aria-live=${this.app.playback.playing ? "off" : "polite"}>${leg?.sentence ?? `It is made in tick ${legs[0]!.tick}.`}</p>
    </div>`;
  }
}
