import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import type { MoveTrace } from "../engine.js";
import { Dwell, leading } from "../lab/dwell.js";
import type { PastMove } from "../lab/history.js";
import type { Lab } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import { toneOfEntry } from "../overlays/focus.js";
import { viewTitle } from "../ui/readouts.js";
import { characterChoice, choice } from "./fields.js";
import type { Panel } from "./panel.js";
import { references, traceTree } from "./trace-tree.js";

const KINDS: Record<MoveTrace["kind"], string> = {
  move: "Move",
  server_move: "A client’s move, run again",
  forced: "Forced update of a silent client",
  correction: "Correction",
  replay: "Replayed move",
  proxy: "Extrapolation",
};

export class WhyPanel implements Panel {
  readonly title = "Why";
  readonly #dwell = new Dwell();

  render(lab: Lab, run: Run): TemplateResult {
    const view = lab.inspectedView;
    const moves = this.#dwell.choose(lab, run, view);
    const tick = moves[0]?.tick;
    const chooseView = (index: number) => {
      [lab.inspected, lab.picked] = [index, undefined];
      lab.changed();
    };
    const stop = (at: number) => {
      lab.setPlaying(false);
      lab.seek(at);
    };
    return html`
      <div class="row">${characterChoice(lab, run)} ${run.networked ? choice("View", run.info.views.map(viewTitle), view, chooseView) : nothing}</div>
      ${tick === undefined ? html`<p class="aside">No move here yet. Play, or step one tick, to see each decision behind it.</p>` : html`
        <div class="row spread">
          <h3>Tick ${tick}</h3>
          ${lab.playing ? html`<button class="plain" @click=${() => stop(tick)}>Stop at this tick</button>` : html`<span class="row aside">
            <button aria-label="Previous sweep" @click=${() => lab.walk(-1)}><kbd>←</kbd></button>
            <button aria-label="Next sweep" @click=${() => lab.walk(1)}><kbd>→</kbd></button> sweep by sweep</span>`}
        </div>
        ${guard([moves[0]?.move, lab.picked], () => keyed(moves[0]?.move, explain(lab, moves)))}`}`;
  }
}

function explain(lab: Lab, moves: PastMove[]): TemplateResult {
  const lead = leading(moves)!;
  const deciding = lead.move.entries[lead.move.deciding ?? -1];
  const replays = moves.filter(({ move }) => move.kind === "replay");
  const isOpen = (each: PastMove): boolean => each === lead || each.move === lab.picked?.move;
  const group = (each: PastMove) => html`<details class="group" .open=${isOpen(each)}>
    <summary>${KINDS[each.move.kind]}</summary>${traceTree(lab, each)}
  </details>`;
  const part = (each: PastMove) => {
    if (each.move.kind !== "replay") return group(each);
    return each === replays[0] ? html`<details class="group" .open=${replays.some(isOpen)}><summary>Replay of ${replays.length}</summary>${replays.map(group)}</details>` : nothing;
  };
  return html`
    <div class="headline tone-${deciding ? toneOfEntry(deciding) : "muted"}"><p>${lead.move.headline}</p>${deciding ? references(lab, deciding) : nothing}</div>
    ${moves.length === 1 ? traceTree(lab, lead) : moves.map(part)}`;
}
