import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import type { MoveTrace } from "../../engine/index.js";
import { ExplainedTick, leading } from "../../state/explained-tick.js";
import type { PastMove } from "../../state/past-moves.js";
import type { App } from "../app.js";
import type { Run } from "../../state/run.js";
import { toneOfEntry } from "../../overlays/focus.js";
import { viewTitle } from "../../ui/names.js";
import { characterChoice, choice } from "../../ui/fields.js";
import type { Panel } from "../panel.js";
import { references, traceTree } from "./trace-tree.js";

const KINDS: Record<MoveTrace["kind"], string> = {
  move: "Move",
  server_move: "A client’s move, run again",
  forced: "Forced update of a silent client",
  correction: "Correction",
  replay: "Replayed move",
  proxy: "Extrapolation",
  game: "Between moves",
};

export class WhyPanel implements Panel {
  readonly #explained = new ExplainedTick();

  constructor(readonly app: App) {}

  render(run: Run): TemplateResult {
    const { app } = this;
    const view = app.selection.inspectedView;
    const moves = this.#explained.choose(app, run, view);
    const tick = moves[0]?.tick;
    const chooseView = (index: number) => app.selection.inspect(index);
    const stop = (at: number) => {
      app.playback.setPlaying(false);
      app.playback.seek(at);
    };
    return html`
      <div class="row">${characterChoice(app, run)} ${run.networked ? choice("View", run.info.views.map(viewTitle), view, chooseView) : nothing}</div>
      ${
        tick === undefined
          ? html`<p class="aside">No move here yet. Play, or step one tick, to see each decision behind it.</p>`
          : html`
        <div class="row spread">
          <h3>Tick ${tick}</h3>
          ${
            app.playback.playing
              ? html`<button class="plain" @click=${() => stop(tick)}>Stop at this tick</button>`
              : html`<span class="row aside">
            <button aria-label="Previous sweep" @click=${() => app.playback.walk(-1)}><kbd>←</kbd></button>
            <button aria-label="Next sweep" @click=${() => app.playback.walk(1)}><kbd>→</kbd></button> sweep by sweep</span>`
          }
        </div>
        ${guard([moves[0]?.move, app.selection.picked], () => keyed(moves[0]?.move, explain(app, moves)))}`
      }`;
  }
}

function explain(app: App, moves: PastMove[]): TemplateResult {
  const lead = leading(moves)!;
  const deciding = lead.move.entries[lead.move.deciding ?? -1];
  const replays = moves.filter(({ move }) => move.kind === "replay");
  const isOpen = (each: PastMove): boolean => each === lead || each.move === app.selection.picked?.move;
  const group = (each: PastMove) => html`<details class="group" .open=${isOpen(each)}>
    <summary>${KINDS[each.move.kind]}</summary>${traceTree(app, each)}
  </details>`;
  const part = (each: PastMove) => {
    if (each.move.kind !== "replay") return group(each);
    return each === replays[0]
      ? html`<details class="group" .open=${replays.some(isOpen)}><summary>Replay of ${replays.length}</summary>${replays.map(group)}</details>`
      : nothing;
  };
  return html`
    <div class="headline tone-${deciding ? toneOfEntry(deciding) : "muted"}"><p>${lead.move.headline}</p>${deciding ? references(app, deciding) : nothing}</div>
    ${moves.length === 1 ? traceTree(app, lead) : moves.map(part)}`;
}
