import { type Lab, NETWORK } from "./lab.js";

/** The most clients shown side by side: one for each smoothing mode. */
const MAX_COMPARED = 4;

/** Which peers' views are on the stage. */
export class Seats {
  /** There is room for one view only. */
  cramped = false;
  #clients = [1, 2];

  constructor(readonly lab: Lab) {}

  reset(): void {
    this.#clients = [1, 2];
  }

  /** The views of the one or two clients on show. The followed character's owner is always among them. */
  get clients(): number[] {
    const chosen = this.#clients.filter((view) => view < (this.lab.run?.info.views.length ?? 0));
    return this.lab.homeView === 0 || chosen.includes(this.lab.homeView) ? chosen : [chosen[0] ?? 1, this.lab.homeView];
  }

  /** Puts a client in the first or second place, and follows its character if the followed one has left the stage. */
  showClient(place: number, view: number): void {
    const before = this.clients;
    this.#clients = before.map((each, at) => (at === place ? view : each === view ? before[place]! : each));
    const owned = this.lab.run?.info.characters.findIndex(({ owner }) => owner !== undefined && this.#clients.includes(owner)) ?? -1;
    if (!this.#clients.includes(this.lab.homeView) && owned >= 0) this.lab.followed = owned;
    this.lab.changed();
  }

  /** Several clients that only watch: what differs is how each draws the same characters. */
  get comparing(): boolean {
    const info = this.lab.run?.info;
    return info !== undefined && info.views.length > 2 && info.characters.every(({ owner }) => owner === undefined);
  }

  /** The views on the stage, in order: a client, the server, another client; or else the clients being compared. */
  get views(): number[] {
    if (!this.lab.run || !this.lab.shows(NETWORK)) return [this.lab.focus?.move.view ?? this.lab.homeView];
    const { clients } = this;
    if (this.comparing) {
      const all = [...this.lab.run.info.views.keys()].slice(1);
      return [...new Set([...clients, ...all])].slice(0, MAX_COMPARED).toSorted((a, b) => a - b);
    }
    return this.cramped ? [this.lab.focus?.move.view ?? this.lab.homeView] : clients.toSpliced(1, 0, 0);
  }
}
