import type { Mark, TraceEntry } from "../engine/index.js";
import { Signal } from "../lib/signal.js";
import { Clock } from "./clock.js";
import { isQuery, walk } from "./focus.js";
import type { Notices } from "./notices.js";
import type { Run } from "./run.js";
import type { Runs } from "./runs.js";
import type { Selection } from "./selection.js";

export const SPEEDS = [0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 4];

/**
 * Milliseconds of simulating ahead: at once after a change, and then in each frame, paused or playing. Past `frame`,
 * a heavy run plays slower than real time.
 */
const BUDGET = { change: 60, paused: 12, playing: 2, frame: 750 };
/** Minutes of recording after which the user is warned of its size. */
const LONG_RECORDING = 30;

/** Seconds between which playing goes round, or else stops. */
export interface Range {
  from: number;
  to: number;
  loop: boolean;
}

const tickAt = (run: Run, seconds: number): number => Math.round(seconds * run.info.tick_rate);
const isWithin = (run: Run, { from, to }: Range): boolean =>
  run.shownTick >= tickAt(run, from) && run.shownTick < tickAt(run, to);

/** How time passes in the open run. */
export class Playback {
  speed = 1;
  range: Range | undefined;
  /** A figure's own range, which Reset brings back. */
  homeRange: Range | undefined;
  /** Playing pauses when this begins. */
  pauseOn: Mark | undefined;
  readonly clock: Readonly<Clock> = new Clock();
  /** Some real seconds have passed during play. */
  readonly passing = new Signal<[seconds: number]>();
  /** A tick is about to be played, so its input is due; and it has been. */
  readonly beforeTick = new Signal<[run: Run]>();
  readonly afterTick = new Signal<[run: Run]>();
  #playing = false;
  #frozen = false;
  #surveys = false;

  constructor(
    readonly runs: Readonly<Runs>,
    readonly selection: Readonly<Selection>,
    readonly notices: Readonly<Notices>,
    readonly changed: () => void,
  ) {
    runs.opened.listen((run) => {
      this.range = this.homeRange = undefined;
      this.travel(run.shownTick);
    });
    runs.revised.listen((run) => run.goal !== undefined && this.travel(run.goal));
    runs.branched.listen(() => (this.range = undefined));
  }

  get playing(): boolean {
    return this.#playing && !this.notices.fault;
  }

  /** Seconds, between ticks during play. */
  get time(): number {
    const run = this.runs.current;
    return run ? (run.tick - (this.playing ? 1 - this.clock.alpha : 0)) / run.info.tick_rate : 0;
  }

  setPlaying(playing: boolean): void {
    if (playing !== this.playing) this.clock.showLatest();
    this.#playing = playing && !this.notices.fault && !this.#frozen;
    if (this.playing) this.selection.clearFocus();
    const [run, { range }] = [this.runs.current, this];
    if (this.playing && run && range && !isWithin(run, range)) this.travel(tickAt(run, range.from));
    this.changed();
  }

  /** A frozen run can't be played. */
  freeze(frozen: boolean): void {
    this.#frozen = frozen;
    this.setPlaying(false);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.changed();
  }

  setRange(range: Range | undefined): void {
    this.range = range;
    this.changed();
  }

  setHomeRange(range: Range | undefined): void {
    this.homeRange = range;
    this.setRange(range);
  }

  setPauseOn(mark: Mark | undefined): void {
    this.pauseOn = mark;
    this.changed();
  }

  /** From now on, the whole recording is simulated in the background, as a timeline or a trail needs. */
  startSurveying(): void {
    this.#surveys = true;
  }

  /** Lets real time pass. */
  advance(seconds: number): void {
    const run = this.runs.current;
    if (!run || !this.playing || run.goal !== undefined) return;
    this.passing.emit(seconds);
    const deadline = performance.now() + BUDGET.frame;
    for (
      let due = this.clock.advance(seconds * this.speed * run.info.tick_rate);
      due > 0 && this.playing && performance.now() < deadline;
      due--
    ) {
      this.#tick(run);
      this.#checkStops(run);
    }
  }

  #tick(run: Run): void {
    this.beforeTick.emit(run);
    run.step();
    this.selection.clearFocus();
    this.afterTick.emit(run);
  }

  #checkStops(run: Run): void {
    const { range, pauseOn } = this;
    const ends = run.origin.finite && !run.info.played && run.tick === tickAt(run, run.info.duration);
    if (pauseOn && run.track(this.selection.followed).begins(run.tick, pauseOn)) this.setPlaying(false);
    else if (range?.loop && !isWithin(run, range)) run.seek(tickAt(run, range.from));
    else if (range ? !isWithin(run, range) : ends) this.setPlaying(false);
    if (run.tick === run.end && run.tick === tickAt(run, LONG_RECORDING * 60)) {
      this.notices.tell({
        text: `This recording is ${LONG_RECORDING} minutes long. None of it is dropped, so memory keeps growing: save it, then press Reset.`,
      });
    }
  }

  /** Does a frame's share of the simulating that nobody waits for. Gives whether any is left. */
  work(hasGhosts: boolean): boolean {
    const run = this.runs.current;
    if (!run || this.notices.fault) return false;
    const deadline = performance.now() + (this.playing && run.goal === undefined ? BUDGET.playing : BUDGET.paused);
    if (run.judging || run.goal !== undefined) this.notices.guard(() => run.catchUp(deadline));
    if (this.notices.fault || run.goal !== undefined) return true;
    const isSurveyed = !(this.#surveys || hasGhosts) || run.survey(deadline);
    return !(isSurveyed && run.judge(deadline));
  }

  stepOnce(): void {
    this.setPlaying(false);
    this.runs.attempt((run) => this.#tick(run));
  }

  stepBack(): void {
    this.setPlaying(false);
    this.seek((this.runs.current?.tick ?? 0) - 1);
  }

  #goTo(tick: number, milliseconds: number): void {
    this.clock.showLatest();
    this.selection.clearFocus();
    this.runs.attempt((run) => {
      run.setGoal(Math.max(tick, 0));
      if (milliseconds > 0) run.catchUp(performance.now() + milliseconds);
    });
  }

  /** Goes to a tick at once, however long that takes. */
  seek(tick: number): void {
    this.#goTo(tick, Infinity);
  }

  /** A tick that is far from simulated is reached over later frames, so that the page never hangs. */
  travel(tick: number): void {
    this.#goTo(tick, BUDGET.change);
  }

  /** Simulates nothing before the next frame, so that only the last of a drag's many moves costs anything. */
  scrub(tick: number): void {
    this.#goTo(tick, 0);
  }

  /** Goes back to the start of a figure's own range, or of the run. */
  rewind(): void {
    const [run, { homeRange }] = [this.runs.current, this];
    this.range = homeRange;
    this.travel(run && homeRange ? tickAt(run, homeRange.from) : 0);
  }

  /** Picks the next sweep or line of the present tick, or the previous. Past the last, it goes on to the next tick. */
  walk(direction: 1 | -1, by: "sweep" | "line" = "sweep"): void {
    const { selection } = this;
    this.setPlaying(false);
    this.runs.attempt((run) => {
      const stopsAt = by === "sweep" ? isQuery : ({ folded }: TraceEntry) => selection.everyCall || !folded;
      const next = walk(run, selection.explainedView, selection.followed, selection.picked, direction, stopsAt);
      selection.clearFocus();
      selection.pick(next);
    });
  }
}
