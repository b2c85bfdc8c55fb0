import type { OverlayName } from "../engine/index.js";
import type { Runs } from "./runs.js";
import type { Selection } from "./selection.js";

export const NETWORK = "network";

/** Those that a scenario's presentation can name, in the order of their switches. */
const OVERLAY_NAMES: OverlayName[] = ["sweeps", "floor", "step-up", NETWORK];

/** The most clients shown side by side: one for each smoothing mode. */
const MAX_COMPARED = 4;

/** Which overlays are on, and which peers' views are on the stage. */
export class Views {
  #overlays = new Set<string>();
  #clients = [1, 2];
  #cramped = false;

  constructor(
    readonly runs: Readonly<Runs>,
    readonly selection: Readonly<Selection>,
    readonly changed: () => void,
  ) {
    runs.opened.listen(() => (this.#clients = [1, 2]));
  }

  shows(overlay: string): boolean {
    return this.#overlays.has(overlay) && (overlay !== NETWORK || this.runs.current?.networked === true);
  }

  get overlays(): OverlayName[] {
    return OVERLAY_NAMES.filter((name) => this.shows(name));
  }

  setOverlays(names: string[]): void {
    this.#overlays = new Set(names);
    this.changed();
  }

  setOverlay(name: string, on: boolean): void {
    this.setOverlays([...this.#overlays].filter((each) => each !== name).concat(on ? [name] : []));
  }

  /** Whether there is room for one view only. */
  setCramped(cramped: boolean): void {
    this.#cramped = cramped;
  }

  /** The views of the one or two clients on show. The followed character's owner is always among them. */
  get clients(): number[] {
    const { homeView } = this.selection;
    const chosen = this.#clients.filter((view) => view < (this.runs.current?.info.views.length ?? 0));
    return homeView === 0 || chosen.includes(homeView) ? chosen : [chosen[0] ?? 1, homeView];
  }

  /** Puts a client in the first or second place, and follows its character if the followed one has left the stage. */
  showClient(place: number, view: number): void {
    const before = this.clients;
    this.#clients = before.map((each, at) => (at === place ? view : each === view ? before[place]! : each));
    const owned =
      this.runs.current?.info.characters.findIndex(
        ({ owner }) => owner !== undefined && this.#clients.includes(owner),
      ) ?? -1;
    if (!this.#clients.includes(this.selection.homeView) && owned >= 0) this.selection.follow(owned);
    this.changed();
  }

  /** Several clients that only watch: what differs is how each draws the same characters. */
  get comparing(): boolean {
    const info = this.runs.current?.info;
    return info !== undefined && info.views.length > 2 && info.characters.every(({ owner }) => owner === undefined);
  }

  /** The views on the stage, in order: a client, the server, another client; or else the clients being compared. */
  get onStage(): number[] {
    const [run, { focus, homeView, inspectedView }] = [this.runs.current, this.selection];
    if (!run || !this.shows(NETWORK)) return [focus?.move.view ?? homeView];
    if (!this.comparing) return this.#cramped ? [focus?.move.view ?? inspectedView] : this.clients.toSpliced(1, 0, 0);
    const all = [...run.info.views.keys()].slice(1);
    return [...new Set([...this.clients, ...all])].slice(0, MAX_COMPARED).toSorted((a, b) => a - b);
  }
}
