// The map: the call graph with a lane for each peer, and this tick's path lit.
import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import type { Run } from "../../state/run.js";
import type { TickTree } from "../../state/simulated-run.js";
import { characterChoice } from "../../ui/fields.js";
import type { App } from "../app.js";
import { codeOnDemand } from "../code/on-demand.js";
import { reveal } from "../code/pick.js";
import type { Panel } from "../panel.js";
import { diagram } from "./diagram.js";
import { Journey } from "./journey.js";
import { type Peer, peersOf } from "./lanes.js";
import css from "./map.css?inline";

/** The most of the time that lighting the map may take during play. Each lane's tick is simulated again for it. */
const PLAYING_SHARE = 0.1;

export class MapPanel implements Panel {
  readonly #journey: Journey;
  readonly #code: () => unknown;
  /** The trees on show, and the time of `performance.now()` until which they serve during play. */
  #lit: { run: Run; trees: Map<number, TickTree>; until: number } | undefined;

  constructor(readonly app: App) {
    app.styles.add(css);
    this.#journey = new Journey(app);
    this.#code = codeOnDemand(app);
  }

  #trees(run: Run, peers: Peer[]): Map<number, TickTree> {
    const [{ playback, selection }, last, began] = [this.app, this.#lit, performance.now()];
    const serves = last?.run === run && peers.every(({ view }) => last.trees.has(view));
    if (serves && (run.goal !== undefined || (playback.playing && began < last.until))) return last.trees;
    const trees = new Map(peers.map(({ view }) => [view, run.callTree(run.tick, view, selection.followed)]));
    this.#lit = { run, trees, until: began + (performance.now() - began) / PLAYING_SHARE };
    return trees;
  }

  render(run: Run): TemplateResult {
    const [{ app }, journey] = [this, this.#journey];
    const { followed, explainedView, homeView, picked } = app.selection;
    const peers = peersOf(run, followed, explainedView);
    const trees = this.#trees(run, peers);
    const [legs, leg] = [journey.legs(run), journey.current(run)];
    // An onlooker only extrapolates, so it has no PerformMovement of its own to lay out.
    const inner = explainedView === 0 ? 0 : homeView;
    const all = peers.map(({ view }) => view);
    const [first, second, third] = trees.values();
    // A new function only when another station is meant, so that the user can scroll away from one.
    const revealing = guard([picked, legs[leg]], () => ref((element) => reveal(element)));
    return html`<div class="row">${app.isPlayground ? characterChoice(app, run) : ""}</div>
      ${journey.render(run, all)}
      <div class="map" role="group" aria-label="Map" ${revealing}>
        ${guard([first, second, third, inner, picked, legs[0], leg], () => diagram(app, { peers, trees, inner, legs, leg }))}
      </div>
      ${this.#code()}`;
  }
}
