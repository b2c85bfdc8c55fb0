import type { Command, ParamValue } from "../engine/index.js";
import { allSettings } from "../engine/settings.js";
import { Signal } from "../lib/signal.js";
import type { Notices } from "./notices.js";
import type { Playback } from "./playback.js";
import type { Run } from "./run.js";
import type { Runs } from "./runs.js";

const secondsAt = (run: Run): string => (run.shownTick / run.info.tick_rate).toFixed(2);

/** What a user does to the open run, and what they are told of it. The core keeps the steps to undo. */
export class Changes {
  /** The run has been started again. */
  readonly restarted = new Signal<[run: Run]>();

  constructor(
    readonly runs: Readonly<Runs>,
    readonly playback: Readonly<Playback>,
    readonly notices: Readonly<Notices>,
  ) {
    runs.branched.listen((run, wasWork) => {
      // Nobody minds the rest of a tour.
      if (wasWork || run.origin.finite) this.offerUndo(`The recording after ${secondsAt(run)} s is replaced.`);
    });
  }

  /** As `Runs.attempt`, and takes down an earlier refusal. */
  make(change: (run: Run) => void, context = ""): void {
    this.notices.refuse(undefined);
    this.runs.attempt(change, context);
  }

  apply(command: Command): void {
    this.make((run) => run.apply(command));
  }

  /** During play, a setting changes from now on. Paused, it is a what-if. */
  setParam(name: string, value: ParamValue): void {
    if (this.playback.playing) this.#set((run) => run.apply({ type: "set_param", character: undefined, name, value }));
    else this.setWhatIf(name, value);
  }

  /** Simulates the run again with a setting changed from its start, or from a time in seconds. */
  setWhatIf(name: string, value: ParamValue, from?: number): void {
    this.#set((run) => run.setWhatIf(name, value, from));
  }

  /** The core names a setting as a file does. Beside a field, it goes by the field's name. */
  #set(change: (run: Run) => void): void {
    this.make(change);
    const unrealName = (name: string): string => allSettings().find((each) => each.name === name)?.unreal_name || name;
    this.notices.refuse(this.notices.refusal?.replace(/^\S*params\./, "").replaceAll(/^\w+|\w+_\w+/g, unrealName));
  }

  /** Gives whether any play was set aside. */
  reset(): boolean {
    let hadPlay = false;
    this.#restart((run) => (hadPlay = run.reset()));
    return hadPlay;
  }

  setFix(on: boolean): void {
    this.#restart((run) => run.setFix(on));
    this.playback.setPlaying(true);
  }

  #restart(change: (run: Run) => unknown): void {
    this.make((run) => {
      change(run);
      this.notices.tell(undefined);
      this.restarted.emit(run);
      this.playback.rewind();
    });
  }

  undo(): void {
    if (!this.runs.current?.info.undo) return;
    this.playback.setPlaying(false);
    this.make((run) => {
      // Play leaves no mark on the level, so its going would be missed.
      if (run.undo()) this.#offer(`The play after ${secondsAt(run)} s is undone.`, "Redo", () => this.redo());
    });
  }

  redo(): void {
    if (!this.runs.current?.info.redo) return;
    this.playback.setPlaying(false);
    this.make((run) => run.redo());
  }

  /** Tells of the step that has just been taken, with a way back while it is the next to undo and the run is before `until` seconds. */
  offerUndo(text: string, until = Infinity): void {
    this.#offer(text, "Undo", () => this.undo(), until);
  }

  #offer(text: string, label: string, action: () => void, until = Infinity): void {
    const run = this.runs.current!;
    const { stepsTaken } = run;
    this.notices.tell({
      text,
      action: { label, run: action },
      holds: () => this.runs.current === run && run.stepsTaken === stepsTaken && run.tick < until * run.info.tick_rate,
    });
  }
}
