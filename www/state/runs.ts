import type { Session } from "../engine/index.js";
import { loadTools, type Verdict } from "../engine/large-module.js";
import { Signal } from "../lib/signal.js";
import type { Notices } from "./notices.js";
import { OpenRun, type Origin, type Run } from "./run.js";

/** Which run is open, and which are kept for the user's return. */
export class Runs {
  current: Run | undefined;
  /** Runs set aside for another, oldest first. */
  kept: readonly Run[] = [];
  /** A run is about to be set aside for another. */
  readonly leaving = new Signal<[run: Run]>();
  readonly opened = new Signal<[run: Run]>();
  /** The open run is to be simulated again from its start, as after an edit or an undo. */
  readonly revised = new Signal<[run: Run]>();
  /** A command has replaced the open run's future. */
  readonly branched = new Signal<[run: Run, wasWork: boolean]>();

  #askedForTools = false;

  constructor(readonly notices: Readonly<Notices>) {}

  /** The open run, unless its simulation has failed. */
  get working(): Run | undefined {
    return this.notices.fault?.crashed ? undefined : this.current;
  }

  /** Does something to the run. A refusal becomes a notice, and a panic a fault. */
  attempt(action: (run: Run) => void, context = ""): void {
    const run = this.working;
    if (run) this.notices.guard(() => action(run), context);
  }

  /** A run that is not open yet. `text` is the scenario as its author wrote it, if it came as text. */
  create(session: Session, origin: Origin, text?: string): Run {
    const run = new OpenRun(session, origin, text);
    run.rewritten.listen((tick) => tick === 0 && run === this.current && this.revised.emit(run));
    run.branched.listen((wasWork) => this.branched.emit(run, wasWork));
    return run;
  }

  /** Opens a run in place of all the others. */
  replaceAll(next: Run): void {
    for (const run of [this.working, ...this.kept]) run?.free();
    this.kept = [];
    this.#open(next);
  }

  /** Changes to a new or a kept run. The present one is kept too, unless nothing would be lost with it. */
  switchTo(next: Run, keep = false): void {
    // A session that panicked is still borrowed, and can be neither played nor freed.
    const run = this.working;
    if (this.current) this.leaving.emit(this.current);
    this.kept = this.kept.filter((each) => each !== next);
    if (run && (keep || run.isWork)) this.kept = [...this.kept, run];
    else run?.free();
    this.#open(next);
  }

  #open(run: Run): void {
    run.moveToTools();
    this.current = run;
    this.notices.stop(undefined);
    this.notices.refuse(undefined);
    this.notices.tell(undefined);
    this.opened.emit(run);
  }

  discard(run: Run): void {
    this.kept = this.kept.filter((each) => each !== run);
    this.notices.guard(() => run.free());
  }

  /** One for each of a run's expectations. Undefined while they are being worked out, which takes the large module. */
  verdicts(run: Run): Verdict[] | undefined {
    if (run.info.expectations === 0) return [];
    if (run.hasTools) return run.verdicts();
    if (!this.#askedForTools)
      void this.useTools().catch((error: unknown) => this.notices.fail(error, "Could not test the expectations: "));
    this.#askedForTools = true;
    return undefined;
  }

  /** Fetches the large module, which takes over the open run and all that are opened later. */
  async useTools(): Promise<void> {
    // An exported page has no tools, and its build would otherwise hold them.
    if (!BUILD_STANDALONE) await loadTools();
    this.attempt((run) => run.moveToTools());
  }
}
