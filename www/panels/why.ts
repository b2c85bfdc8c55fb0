import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import type { MoveTrace, TraceEntry } from "../engine.js";
import { interest, newest, type PastMove, pastMoves } from "../lab/history.js";
import type { Lab } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import { viewTitle } from "../ui/readouts.js";
import { characterChoice, choice } from "./fields.js";
import type { Panel } from "./panel.js";
import { toneOfEntry, traceTree } from "./trace-tree.js";

/** Seconds for which a tick stays up during play, so that it can be read. */
const DWELL = 2;
/** Seconds. An older tick would explain something that the view has already left behind. */
const RECENT = 1;

const KINDS: Record<MoveTrace["kind"], string> = {
  move: "Move",
  server_move: "A client’s move, run again",
  forced: "Forced update of a silent client",
  correction: "Correction",
  replay: "Replayed move",
  proxy: "Extrapolation",
};

/** The most telling entry; of equals, the last. On a routine tick that is the floor's verdict. */
function headlineOf(moves: PastMove[]): TraceEntry | undefined {
  const entries = moves.flatMap(({ move }) => move.entries).filter(({ event }) => event.type !== "enter");
  const most = Math.max(0, ...entries.map(interest));
  if (most > 0) return entries.findLast((entry) => interest(entry) === most);
  return entries.findLast(({ event }) => event.type === "floor") ?? entries.at(-1);
}

const weight = (moves: PastMove[]) => Math.max(0, ...moves.flatMap(({ move }) => move.entries.map(interest)));

export class WhyPanel implements Panel {
  readonly title = "Why";
  /** Undefined: wherever the followed character is played. */
  #view: number | undefined;
  #held: { run: Run; key: string; since: number; moves: PastMove[] } | undefined;

  /** Paused, the present tick. Playing, the most eventful recent one, until it has been up long enough or is outdone. */
  #choose(lab: Lab, run: Run, view: number): PastMove[] {
    const past = pastMoves(run, view, lab.followed);
    const key = `${view} ${lab.followed}`;
    const held = this.#held?.run === run && this.#held.key === key && this.#held.since <= run.tick ? this.#held : undefined;
    let moves = newest(past);
    if (lab.playing && held) {
      const fresh = past.filter(({ tick, age }) => tick > held.since && age < RECENT);
      const weights = fresh.map((move) => weight([move]));
      const most = Math.max(0, ...weights);
      const due = run.tick - held.since >= DWELL * lab.speed * run.info.tick_rate || held.moves.length === 0;
      if (!due && most <= weight(held.moves)) return held.moves;
      const best = most > 0 ? fresh[weights.indexOf(most)] : undefined;
      if (best) moves = past.filter(({ tick }) => tick === best.tick);
    }
    this.#held = { run, key, since: run.tick, moves };
    return moves;
  }

  render(lab: Lab, run: Run): TemplateResult {
    const { views } = run.info;
    const view = this.#view !== undefined && this.#view < views.length && run.networked ? this.#view : lab.homeView;
    const moves = this.#choose(lab, run, view);
    const tick = moves[0]?.tick;
    const chooseView = (index: number) => {
      this.#view = index;
      lab.changed();
    };
    const stop = (at: number) => {
      lab.setPlaying(false);
      lab.seek(at);
    };
    return html`
      <div class="row">${characterChoice(lab, run)} ${run.networked ? choice("View", views.map(viewTitle), view, chooseView) : nothing}</div>
      ${tick === undefined ? html`<p class="aside">No move here yet. Play, or step one tick, to see each decision behind it.</p>` : html`
        <div class="row spread">
          <h3>Tick ${tick}</h3>
          ${lab.playing ? html`<button class="plain" @click=${() => stop(tick)}>Stop at this tick</button>`
            : html`<span class="aside"><kbd>,</kbd> <kbd>.</kbd> step a tick</span>`}
        </div>
        ${guard([moves[0]?.move], () => keyed(moves[0]?.move, explain(moves)))}`}`;
  }
}

function explain(moves: PastMove[]): TemplateResult {
  const headline = headlineOf(moves);
  const replays = moves.filter(({ move }) => move.kind === "replay");
  const group = ({ move }: PastMove) => html`<details class="group" ?open=${headline !== undefined && move.entries.includes(headline)}>
    <summary>${KINDS[move.kind]}</summary>${traceTree(move.entries, headline)}
  </details>`;
  const part = (each: PastMove) => {
    if (each.move.kind !== "replay") return group(each);
    return each === replays[0] ? html`<details class="group"><summary>Replay of ${replays.length}</summary>${replays.map(group)}</details>` : nothing;
  };
  return html`
    ${headline ? html`<p class="headline tone-${toneOfEntry(headline)}">${headline.text}</p>` : nothing}
    ${moves.length === 1 ? traceTree(moves[0]!.move.entries, headline) : moves.map(part)}`;
}
