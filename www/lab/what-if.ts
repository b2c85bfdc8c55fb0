// Runs that differ from the present one in a setting or in their clock, kept as ghosts.
import type { ParamValue, Divergence, Session } from "../engine.js";
import type { Lab } from "./lab.js";
import type { Run } from "./run.js";
import { Slices } from "./slices.js";
import { Track } from "./track.js";

export const RATES = [30, 60, 144, 240];
export const HITCH_SECONDS = 0.2;

const BEFORE = "before";

/** A session that is only ever surveyed. */
class Variant {
  readonly rate: number;
  readonly #slices = new Slices();
  #track: Track | undefined;

  constructor(readonly session: Session, readonly revision: number) {
    this.rate = session.info().tick_rate;
  }

  track(character: number): Track {
    if (this.#track?.character !== character) this.#track = new Track(character, this.rate);
    return this.#track.update(this.session);
  }

  /** Gives whether it has reached a time. */
  work(seconds: number, deadline: number): boolean {
    return this.#slices.survey(this.session, Math.round(seconds * this.rate), deadline);
  }
}

export class WhatIf {
  /** Each setting that has been supposed, with the value that the ghost has. */
  readonly changes = new Map<string, { before: ParamValue | undefined; now: ParamValue }>();
  /** Undefined until both runs have been surveyed as far as it. */
  parting: Divergence | undefined;
  /** Both runs have been compared to their ends. */
  compared = false;
  /** The clocks on show, by label. */
  readonly #clocks = new Map<string, (run: Run) => Session>();
  readonly #variants = new Map<string, Variant>();
  #comparedFor = -1;
  /** Seconds. */
  hitchAt: number | undefined;

  constructor(readonly lab: Lab) {}

  /** Changes a setting for the whole run, and keeps the old path as a ghost. */
  suppose(run: Run, name: string, value: ParamValue, ghost = true): void {
    const before = this.changes.get(name)?.before ?? run.setting(this.lab.followed, name);
    const old = ghost && this.changes.size === 0 ? run.session.copy() : undefined;
    try {
      run.apply({ type: "suppose", name, value });
    } catch (error) {
      old?.free();
      throw error;
    }
    if (old) this.#show(BEFORE, "Before", new Variant(old, run.revision));
    if (ghost) this.changes.set(name, { before, now: value });
    this.#comparedFor = -1;
  }

  #show(key: string, label: string, variant: Variant): void {
    this.#hide(key);
    this.#variants.set(key, variant);
    this.lab.ghosts.set(key, { label, path: () => variant.track(this.lab.followed) });
  }

  #hide(key: string): void {
    this.#variants.get(key)?.session.free();
    this.#variants.delete(key);
    this.lab.ghosts.delete(key);
  }

  /** Keeps the new settings, and forgets the old path. */
  keep(): void {
    this.#hide(BEFORE);
    this.changes.clear();
    this.parting = undefined;
  }

  shows(label: string): boolean {
    return this.#clocks.has(label);
  }

  #toggle(label: string, make: (run: Run) => Session): void {
    if (this.#clocks.delete(label)) this.#hide(label);
    else this.#clocks.set(label, make);
    this.lab.changed();
  }

  toggleRate(rate: number): void {
    this.#toggle(`${rate} Hz`, (run) => run.session.atRate(rate));
  }

  /** The stall begins at a time, in seconds. */
  toggleHitch(at: number): void {
    this.hitchAt = this.shows("Hitch") ? undefined : at;
    this.#toggle("Hitch", (run) => run.session.withHitch(this.lab.followed, at, HITCH_SECONDS));
  }

  /** Frees every session. The clocks come back with the next run, unless `clocks` go too. */
  clear(clocks: boolean): void {
    this.keep();
    for (const label of this.#clocks.keys()) this.#hide(label);
    if (!clocks) return;
    this.#clocks.clear();
    this.hitchAt = undefined;
  }

  /** Simulates the variants until a deadline. Gives whether they are done. */
  work(run: Run, deadline: number): boolean {
    // Live play changes the input on every tick, and each change would start them all again.
    const driving = this.lab.playing && run.driven.size > 0 && run.tick === run.end;
    for (const [label, make] of this.#clocks) {
      if (driving) this.#hide(label);
      else if (this.#variants.get(label)?.revision !== run.revision) this.#show(label, label, new Variant(make(run), run.revision));
    }
    const done = [...this.#variants.values()].every((variant) => variant.work(run.end / run.info.tick_rate, deadline));
    this.#compare(run, done && run.session.surveyed >= run.end);
    return done;
  }

  #compare(run: Run, surveyed: boolean): void {
    const [old, ghost] = [this.#variants.get(BEFORE), this.lab.ghosts.get(BEFORE)];
    if (!old || !ghost || this.#comparedFor === this.lab.followed) return;
    this.parting = old.rate === run.info.tick_rate ? run.session.divergenceFrom(old.session, this.lab.followed) : undefined;
    this.compared = surveyed || this.parting !== undefined;
    if (this.compared) this.#comparedFor = this.lab.followed;
    ghost.mark = this.parting && { at: this.parting.position, text: `They part at tick ${this.parting.tick}` };
    this.lab.changed();
  }
}
