import type {
  Annotation,
  CallTree,
  CaptionedStep,
  CharacterPicture,
  Exhibit,
  Frame,
  Info,
  NavPolygon,
  NetFrame,
  ParamValue,
  Picture,
  Presentation,
  QueuedMove,
  Session,
  ShapeMesh,
  Status,
  Story,
  WhatIfSetting,
  TickTrace,
  TraceEntry,
  Variant,
  VolumeSpec,
  WhatIfOutcome,
} from "../engine/index.js";
import type { Session as ToolsSession } from "../engine/large-module.js";
import { setting } from "../engine/settings.js";
import { Signal } from "../lib/signal.js";
import type { Vec } from "../lib/vec.js";
import { Track } from "./track.js";

/** Seconds of trace kept for marks that stay and fade. A seek traces as long a run-up. */
export const HISTORY_SECONDS = 2.5;

export interface Explained {
  tick: number;
  character: number;
  story: Story;
}

/** All that one view did with one character to produce a tick. */
export interface TickTree extends CallTree {
  tick: number;
}

/** Reads one session of the core and moves through it. It keeps copies of what the page needs on every frame. */
export class SimulatedRun {
  shapes: ShapeMesh[] = [];
  exhibits: Exhibit[] = [];
  volumes: VolumeSpec[] = [];
  navMesh: NavPolygon[] = [];
  /** The characters at tick 0, on the authority. */
  spawns: CharacterPicture[] = [];
  info!: Info;
  /** The traces of recent ticks, oldest first. */
  history: TickTrace[] = [];
  /** Counts the changes to the scenario. */
  revision = 0;
  /** Counts the jumps in time, after which the network's history has to be read afresh. */
  jumps = 0;
  /** The correction being explained. It lasts until the tick changes. */
  explained: Explained | undefined;
  /** What was simulated from this tick on no longer holds. */
  readonly rewritten = new Signal<[tick: number]>();
  #status!: Status;
  readonly #tracks = new Map<string, Track>();
  readonly #params = new Map<number, ParamValue[]>();
  readonly #trees = new Map<string, TickTree>();
  #authored: { info: Info; lists: [Annotation[], CaptionedStep[]] } | undefined;

  constructor(protected session: Session) {
    this.sync({ level_changed: true, rewritten_from: 0 });
  }

  get tick(): number {
    return this.#status.tick;
  }

  /** A tick that is to be shown, once it has been simulated. */
  get goal(): number | undefined {
    return this.#status.goal;
  }

  get shownTick(): number {
    return this.goal ?? this.tick;
  }

  /** The last tick of the recording, and the last that is on the timeline so far. */
  get end(): number {
    return this.#status.end;
  }

  get surveyed(): number {
    return this.#status.surveyed;
  }

  /** The timeline has no room for more. */
  get full(): boolean {
    return this.#status.full;
  }

  /** Input given now would add to the recording, and replace nothing. */
  get live(): boolean {
    return this.#status.live;
  }

  /** Changes whenever another step becomes the next to undo. */
  get stepsTaken(): number {
    return this.#status.steps_taken;
  }

  get networked(): boolean {
    return this.info.views.length > 1;
  }

  /** What its author has pointed at, and the steps to page through. */
  get authored(): [Annotation[], CaptionedStep[]] {
    const { info } = this;
    if (this.#authored?.info !== info) this.#authored = { info, lists: JSON.parse(this.session.annotations()) };
    return this.#authored.lists;
  }

  /** Makes a call that may change the session, and then takes in what has come of it. */
  protected call<T>(call: (session: Session) => T, steering = false): T {
    let result: T;
    try {
      result = call(this.session);
    } catch (error) {
      // After a panic, the session can't be asked anything.
      if (!(error instanceof WebAssembly.RuntimeError)) this.sync();
      throw error;
    }
    this.sync(undefined, steering);
    return result;
  }

  protected sync(assumed?: Partial<Status>, steering = false): void {
    const before = this.#status as Status | undefined;
    const status = (this.#status = Object.assign(this.session.status(), assumed));
    const { tick, changed, jumped, ticks, rewritten_from: rewritten } = status;
    // Steering changes the scenario on every tick, and nothing that `info` holds.
    const isMorePlay = steering && this.info.played && status.steps_taken === before?.steps_taken;
    const arrived = before?.goal !== undefined && status.goal === undefined;
    if (!before || arrived || (changed && !isMorePlay)) this.refresh();
    if (changed) this.revision++;
    if (changed || tick !== before?.tick) for (const cache of [this.#params, this.#trees]) cache.clear();
    if (jumped || tick !== before?.tick) this.explained = undefined;
    if (jumped) [this.history, this.jumps] = [[], this.jumps + 1];
    this.history.push(...ticks);
    this.history.splice(0, this.history.length - Math.floor(HISTORY_SECONDS * this.info.tick_rate + 1));
    if (status.level_changed) this.#readLevel();
    if (status.ghosts_replaced) this.#tracks.clear();
    if (rewritten !== undefined) this.#forgetFrom(rewritten);
  }

  #readLevel(): void {
    const { session } = this;
    this.shapes = session.shapes();
    this.exhibits = session.exhibits();
    this.volumes = session.volumes();
    this.navMesh = session.navMesh();
  }

  /** From tick 0, the session has started again and stands there. */
  #forgetFrom(tick: number): void {
    if (tick === 0) {
      this.#tracks.clear();
      this.spawns = this.picture().views[0]!.characters;
    }
    for (const track of this.#tracks.values()) track.forgetAfter((tick - 1) / this.info.tick_rate);
    this.rewritten.emit(tick);
  }

  /** Reads `info` again, since a recording may change the links and settings as it plays. */
  refresh(): void {
    this.info = this.session.info();
  }

  step(): void {
    this.call((session) => session.step());
  }

  setGoal(tick: number): void {
    this.call((session) => session.setGoal(tick));
  }

  /** Simulates toward the goal until a time of `performance.now()`. */
  catchUp(deadline = Infinity): void {
    if (this.goal !== undefined) this.call((session) => session.seek(deadline));
  }

  /** Goes to a tick at once, however long that takes. */
  seek(tick: number): void {
    this.setGoal(tick);
    this.catchUp();
  }

  /** Simulates the rest of the recording, and of its ghosts, until a deadline. Gives whether that is done. */
  survey(deadline: number): boolean {
    return this.call((session) => session.survey(deadline));
  }

  /** A character's path and timeline in the view that plays it, as far as it has been simulated: in the run, or in a ghost. */
  track(character: number, ghost?: Variant): Track {
    const key = `${character} ${JSON.stringify(ghost)}`;
    if (!this.#tracks.has(key))
      this.#tracks.set(key, new Track(character, ghost ? this.session.ghostRate(ghost) : this.info.tick_rate));
    const track = this.#tracks.get(key)!;
    if (ghost || track.length <= this.surveyed) track.append(this.session.track(ghost, character, track.length));
    return track;
  }

  /** Keeps these other runs of the input, and no others. Ask again after each change. */
  showGhosts(variants: Variant[]): void {
    this.session.showGhosts(variants);
  }

  /** The open what-if's settings. */
  whatIfSettings(character: number): WhatIfSetting[] {
    return this.info.has_what_if ? this.session.whatIfSettings(character) : [];
  }

  whatIfOutcome(character: number): WhatIfOutcome {
    return this.session.whatIfOutcome(character);
  }

  /** A character's settings at the tick on show. */
  params(character: number): ParamValue[] {
    if (!this.#params.has(character)) this.#params.set(character, this.session.params(character));
    return this.#params.get(character)!;
  }

  /** One of them, one condition of the run, such as `tick_rate`, or a variable, such as `shape.step.height`. `fix` is whether the scenario's fix is on. */
  setting(character: number, name: string): ParamValue | undefined {
    const { views, tick_rate, fix, fixed } = this.info;
    if (name === "tick_rate") return tick_rate;
    if (name.includes(".")) return this.session.variable(name);
    if (name === "rules") return this.info.rules;
    if (name === "fix") return fix && fixed;
    return name === "latency_ms" || name === "jitter_ms" || name === "loss"
      ? views[1]?.link?.[name]
      : setting(this.params(character), name);
  }

  picture(alpha?: number): Picture {
    return this.session.picture(alpha);
  }

  frames(): Frame[] {
    return this.session.frames();
  }

  /** The trace of one safe move between two places. */
  probe(character: number, from: Vec, to: Vec): TraceEntry[] {
    return this.session.probe(character, new Float64Array(from), new Float64Array(to));
  }

  /** It simulates that tick again, from the snapshot before it. */
  callTree(tick: number, view: number, character: number): TickTree {
    const key = `${tick} ${view} ${character}`;
    if (!this.#trees.has(key)) this.#trees.set(key, { tick, ...this.session.callTree(tick, view, character) });
    return this.#trees.get(key)!;
  }

  netFrames(afterTick: number): NetFrame[] {
    return this.session.netFrames(afterTick);
  }

  describePacket(tick: number, index: number): string[] {
    return this.session.describePacket(tick, index);
  }

  savedMoves(view: number, character: number): QueuedMove[] {
    return this.session.savedMoves(view, character);
  }

  /** Goes to a correction and works out its story, which simulates some seconds again. It needs the tools. */
  explain(tick: number, character: number): void {
    this.seek(tick);
    const story = (this.session as ToolsSession).correctionStory(tick, character);
    if (!story) throw new Error("This correction’s move is too far in the past to be traced.");
    this.explained = { tick, character, story };
  }

  closeStory(): void {
    this.explained = undefined;
  }

  link(presentation: Presentation, address: string): string {
    return this.session.link(presentation, address);
  }

  report(presentation: Presentation, link: string | undefined, view: number, character: number): string {
    return (this.session as ToolsSession).report(presentation, link, view, character);
  }

  /** Whether a link's run replays as its sender's did. It is given once, when enough has been surveyed. */
  takeReplay(): [matched: boolean, sentence: string] | undefined {
    return this.session.takeReplay();
  }

  withTwoClients(): Session {
    return this.session.withTwoClients();
  }
}
