// The same input run in other ways, drawn as ghosts: without the what-if, at another tick rate, or with a hitch.
import type { Variant, WhatIfOutcome } from "../../engine/index.js";
import type { Run } from "../../state/run.js";
import type { App } from "../app.js";

const BEFORE = "Before";
export const HITCH = "Hitch";
export const HITCH_SECONDS = 0.2;
export const rateLabel = (rate: number): string => `${rate} Hz`;

export class WhatIf {
  /** How the run compares with itself before the what-if. */
  outcome: WhatIfOutcome | undefined;
  /** The clocks that are wanted, by label. */
  readonly #clocks = new Map<string, Variant>();
  #shown: string[] = [];

  /** `showsBefore` says whether a what-if leaves the old path behind. */
  constructor(
    readonly app: App,
    readonly showsBefore: () => boolean,
  ) {
    app.runs.opened.listen(() => this.clearClocks());
  }

  shows(label: string): boolean {
    return this.#clocks.has(label);
  }

  /** Seconds. */
  get hitchAt(): number | undefined {
    return this.#clocks.get(HITCH)?.hitch?.[1].at;
  }

  #toggle(label: string, variant: Variant): void {
    if (!this.#clocks.delete(label)) this.#clocks.set(label, variant);
    this.app.changed();
  }

  toggleRate(rate: number): void {
    this.#toggle(rateLabel(rate), { tick_rate: rate });
  }

  /** The stall begins at a time, in seconds, on the machine that plays the followed character. */
  toggleHitch(at: number): void {
    this.#toggle(HITCH, { hitch: [this.app.selection.followed, { at, duration: HITCH_SECONDS }] });
  }

  clearClocks(): void {
    this.#clocks.clear();
  }

  /** Before each frame's simulating: has the core keep the ghosts that are wanted. */
  update(run: Run): void {
    const { ghosts, selection, notices } = this.app;
    const wanted = new Map(this.#clocks);
    if (run.info.has_what_if && this.showsBefore()) wanted.set(BEFORE, {});
    if (run.script && run.scripting.hasGhostBeforeEdit()) wanted.set("Before the edit", { before_edit: true });
    if (wanted.size + this.#shown.length === 0) return;
    for (const label of this.#shown) ghosts.delete(label);
    this.#shown = [];
    try {
      run.showGhosts([...wanted.values()]);
    } catch (error) {
      this.clearClocks();
      return notices.fail(error, "Could not run the ghost: ");
    }
    this.#shown = [...wanted.keys()];
    for (const [label, variant] of wanted)
      ghosts.set(label, { label, path: () => run.track(selection.followed, variant) });
  }

  /** After it: marks where the old path and the new part. */
  compare(run: Run): void {
    const [before, was] = [this.app.ghosts.get(BEFORE), this.outcome];
    this.outcome = before && run.whatIfOutcome(this.app.selection.followed);
    const divergence = this.outcome?.divergence;
    if (divergence) before!.mark = { at: divergence.position, text: `They part at tick ${divergence.tick}` };
    if (JSON.stringify(was) !== JSON.stringify(this.outcome)) this.app.changed();
  }
}
