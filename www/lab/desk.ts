import { type Origin, Run } from "./run.js";
import type { Revision } from "./undo.js";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** What stops an element for good, or until it is started again. */
export interface Fault {
  title: string;
  detail: string;
  /** The core crashed, so its session cannot be asked for anything. */
  crashed?: boolean;
}

/** News that is no refusal, with perhaps one thing to do about it. */
export interface Toast {
  text: string;
  action?: { label: string; run(): void };
}

/** Which run is open, which are kept, and what can be undone. `Lab` adds playing and looking. */
export abstract class Desk {
  run: Run | undefined;
  /** Runs set aside for another, oldest first. */
  kept: Run[] = [];
  /** A refusal that left the run as it was. */
  notice: string | undefined;
  toast: Toast | undefined;
  fault: Fault | undefined;
  /** Told before a run is set aside for another. */
  onLeave: ((run: Run) => void) | undefined;

  /** `changed` asks for a new picture and new controls. */
  constructor(readonly changed: () => void) {}

  abstract setPlaying(playing: boolean): void;

  /** Lets go of all that belongs to the present run. `related` says that the next is a revision or a restart of it. */
  protected abstract detach(related: boolean): void;

  /** Takes up a run: from its beginning, or as a revision of the last one at `tick`. */
  protected abstract attach(run: Run, tick?: number): void;

  /** Does something to the run. A refusal becomes a notice, and a panic a fault. */
  attempt(action: (run: Run) => void, context = ""): void {
    if (this.run && !this.fault?.crashed) this.guard(() => action(this.run!), context);
  }

  guard(action: () => void, context = ""): void {
    try {
      action();
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) this.crash(error);
      else this.notice = context + messageOf(error);
    }
    this.changed();
  }

  crash(error: unknown): void {
    const detail = error instanceof Error && error.name === "TooHeavy"
      ? "One frame of this scenario takes seconds, which would hang the page. The sweeplab command can still run it."
      : `This is a bug in SweepLab (${messageOf(error)}). The scenario holds everything that you did, so saving it lets others reproduce it.`;
    this.fault = { title: "The simulation stopped", detail, crashed: true };
    this.setPlaying(false);
  }

  #take(run: Run, tick?: number): void {
    this.run = run;
    this.notice = undefined;
    if (tick === undefined) this.toast = undefined;
    this.attach(run, tick);
  }

  /** Replaces the run, and those that are kept. Throws, and changes nothing, if the scenario is not acceptable. */
  open(source: string, origin?: Origin): void {
    const run = new Run(source, origin);
    this.detach(false);
    // A session that panicked is still borrowed, and cannot be freed.
    if (!this.fault?.crashed) this.run?.free();
    for (const each of this.kept.splice(0)) each.free();
    this.fault = undefined;
    this.#take(run);
  }

  /** Changes to a new or a kept run. The present one is kept too, unless nothing would be lost with it. */
  switchTo(next: Run, keep = false): void {
    const run = this.fault?.crashed ? undefined : this.run;
    if (run) this.onLeave?.(run);
    this.detach(false);
    this.kept = this.kept.filter((each) => each !== next);
    if (run && (keep || run.played || !run.origin.repeatable)) this.kept.push(run);
    else run?.free();
    this.fault = undefined;
    this.#take(next);
  }

  discard(run: Run): void {
    this.kept = this.kept.filter((each) => each !== run);
    this.guard(() => run.free());
  }

  reset(): void {
    this.attempt((run) => {
      const next = run.restarted();
      if (run.played) this.remember("Reset");
      this.detach(true);
      run.free();
      this.#take(next);
    });
  }

  /** Replaces the scenario with an edit of it, at the same tick. `continues` makes a drag one step to undo. Throws as `open` does. */
  revise(source: string, label: string, continues = false): void {
    const run = this.run!;
    const next = new Run(source, run.origin);
    if (!continues || run.undo.past.at(-1)?.label !== label) this.remember(label);
    this.#replace(next, run.goal ?? run.tick);
  }

  /** Lets the change that is about to be made be undone. */
  remember(label: string): void {
    this.run?.undo.push(this.run.asRevision(label));
  }

  undo(): void {
    this.attempt((run) => this.#swap(run, run.undo.past, run.undo.future));
  }

  redo(): void {
    this.attempt((run) => this.#swap(run, run.undo.future, run.undo.past));
  }

  #swap(run: Run, from: Revision[], to: Revision[]): void {
    const revision = from.at(-1);
    if (!revision) return;
    const next = new Run(revision.source, run.origin);
    to.push(run.asRevision(from.pop()!.label));
    this.setPlaying(false);
    this.toast = undefined;
    this.#replace(next, revision.tick);
  }

  #replace(next: Run, tick: number): void {
    this.detach(true);
    this.run?.free();
    next.origin.repeatable = false;
    this.#take(next, tick);
  }
}
