import type {
  CharacterPicture, Command, Exhibit, Frame, Info, Level, NavPolygon, NetFrame, ParamValue, Picture, Presentation, QueuedMove, Recording, Session,
  ShapeMesh, Status, Story, Supposed, TickTrace, TraceEntry, Variant, Verdict, VolumeSpec, WhatIfOutcome,
} from "../engine/index.js";
import type { StoredRun } from "../engine/session.js";
import { setting } from "../engine/settings.js";
import { type CompareChoice, type Edit, type Item, loadedTools, type Session as ToolsSession, type Target } from "../engine/tools.js";
import { Signal } from "../lib/signal.js";
import type { Vec } from "../lib/vec.js";
import { Track } from "./track.js";

/** Seconds of trace kept for marks that stay and fade. A seek traces as long a run-up. */
export const HISTORY_SECONDS = 2.5;

/** Characters. A longer scenario was made by a program, and has no comments to keep. */
const MAX_WRITTEN = 200_000;

/** Where a run came from. */
export interface Origin {
  /** A click would make it again, so it need not be kept until it is changed. */
  repeatable: boolean;
  preset?: string;
  /** It is the one that the element or its address names. */
  named?: boolean;
  /** Playing pauses where the recording ends. */
  finite?: boolean;
}

/** A log of the real game, and how it is compared with the run. */
export interface GameLog {
  name: string;
  bytes: Uint8Array;
  choice: Pick<CompareChoice, "tolerance" | "align" | "from_spawn">;
}

export interface Explained {
  tick: number;
  character: number;
  story: Story;
}

/**
 * The page's handle on one session of the core, with copies of what it reads on every frame. The core decides what each
 * call does; a refusal is thrown, and changes nothing.
 */
export class OpenRun {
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
  /** What the user says about it, or the sender of its link. */
  note: string | undefined;
  log: GameLog | undefined;
  /** The user has changed it in some way. */
  touched = false;
  /** Characters that the user has taken over. */
  readonly driven = new Set<number>();
  /** What was simulated from this tick on no longer holds. */
  readonly rewritten = new Signal<[tick: number]>();
  /** A command has replaced a recorded future, which may have been no more than a preset's own. */
  readonly branched = new Signal<[wasWork: boolean]>();
  #session: Session;
  #recording: Recording;
  #status!: Status;
  #parts: StoredRun["parts"] = new Map();
  #verdicts: Verdict[] | "wanted" | undefined;
  /** Scenarios as their author wrote them, comments included, by the text that the core gives for each. */
  readonly #written = new Map<string, string>();
  readonly #tracks = new Map<string, Track>();
  readonly #lastDrive = new Map<number, string>();
  readonly #params = new Map<number, ParamValue[]>();

  /** `text` is the scenario as its author wrote it, if it came as text. */
  constructor(session: Session, readonly origin: Origin, text?: string) {
    [this.#session, this.#recording] = [session, session.recording()];
    this.#sync({ level_changed: true, rewritten_from: 0 });
    this.note = this.info.presentation.note;
    if (text) this.#remember(text);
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

  /** It holds something that a click would not bring back. */
  get isWork(): boolean {
    return this.touched || !this.origin.repeatable;
  }

  /** Makes a call that may change the session, and then takes in what has come of it. */
  #call<T>(call: (session: Session) => T): T {
    let result: T;
    try {
      result = call(this.#session);
    } catch (error) {
      // After a panic, the session can't be asked anything.
      if (!(error instanceof WebAssembly.RuntimeError)) this.#sync();
      throw error;
    }
    this.#sync();
    return result;
  }

  #sync(assumed?: Partial<Status>): void {
    const [session, before] = [this.#session, this.#status as Status | undefined];
    const status = (this.#status = Object.assign(session.status(), assumed));
    const { tick, changed, jumped, ticks, rewritten_from: rewritten } = status;
    // Steering changes the scenario on every tick, and nothing that the page shows of it.
    const isSteering = this.#lastDrive.size > 0 && this.info.played && rewritten !== 0 && status.steps_taken === before?.steps_taken;
    const arrived = before?.goal !== undefined && status.goal === undefined;
    if (!before || arrived || (changed && !isSteering)) this.refresh();
    if (changed) [this.revision, this.touched, this.#verdicts] = [this.revision + 1, true, undefined];
    if (changed || tick !== before?.tick) this.#params.clear();
    if (jumped || tick !== before?.tick) this.explained = undefined;
    if (jumped) [this.history, this.jumps] = [[], this.jumps + 1];
    this.history.push(...ticks);
    this.history.splice(0, this.history.length - Math.floor(HISTORY_SECONDS * this.info.tick_rate + 1));
    if (status.level_changed) [this.shapes, this.exhibits, this.volumes, this.navMesh] = [session.shapes(), session.exhibits(), session.volumes(), session.navMesh()];
    if (rewritten === undefined) return;
    if (rewritten === 0) this.#tracks.clear();
    if (rewritten === 0 && tick === 0) this.spawns = this.picture().views[0]!.characters;
    for (const track of this.#tracks.values()) track.forgetAfter((rewritten - 1) / this.info.tick_rate);
    this.rewritten.emit(rewritten);
  }

  /** A change to the whole run, after which the user is no longer at the controls. */
  #revise<T>(call: (session: Session) => T): T {
    this.#lastDrive.clear();
    const result = this.#call(call);
    this.driven.clear();
    return result;
  }

  /** Reads `info` again, since a recording may change the links and settings as it plays. */
  refresh(): void {
    this.info = this.#session.info();
  }

  step(): void {
    this.#call((session) => session.step());
  }

  setGoal(tick: number): void {
    this.#lastDrive.clear();
    this.#call((session) => session.setGoal(tick));
  }

  /** Simulates toward the goal until a time of `performance.now()`. */
  catchUp(deadline = Infinity): void {
    if (this.goal !== undefined) this.#call((session) => session.seek(deadline));
  }

  /** Goes to a tick at once, however long that takes. */
  seek(tick: number): void {
    this.setGoal(tick);
    this.catchUp();
  }

  /** Simulates the rest of the recording if asked, and tests it if that is wanted, until a deadline. Gives whether all is done. */
  work(deadline: number, survey: boolean): boolean {
    if (survey && !this.#call((session) => session.survey(deadline))) return false;
    if (this.judging) this.#verdicts = this.#session.judge(deadline) ?? "wanted";
    return !this.judging;
  }

  /** One for each expectation. Undefined while they are being worked out. */
  verdicts(): Verdict[] | undefined {
    if (this.info.expectations === 0) return [];
    this.#verdicts ??= "wanted";
    return this.#verdicts === "wanted" ? undefined : this.#verdicts;
  }

  get judging(): boolean {
    return this.#verdicts === "wanted";
  }

  apply(command: Command): void {
    const drive = command.type === "drive" ? JSON.stringify(command) : undefined;
    if (command.type !== "drive") this.#lastDrive.clear();
    else if (this.#lastDrive.get(command.character) === drive) return;
    else this.#lastDrive.set(command.character, drive!);
    const { isWork } = this;
    const branched = this.#call((session) => session.apply(command));
    if (command.type === "drive") this.driven.add(command.character);
    if (command.type === "release") this.driven.delete(command.character);
    if (branched) this.branched.emit(isWork);
  }

  /** The user stays at the controls, so that play can go on under the what-if. */
  suppose(name: string, value: ParamValue): void {
    this.#lastDrive.clear();
    this.#call((session) => session.suppose(name, value));
  }

  keepWhatIf(): void {
    this.#lastDrive.clear();
    this.#call((session) => session.keepWhatIf());
  }

  revertWhatIf(): void {
    this.#lastDrive.clear();
    this.#call((session) => session.revertWhatIf());
  }

  /** Gives whether any play was set aside. */
  reset(): boolean {
    const { touched } = this;
    const hadPlay = this.#revise((session) => session.reset());
    this.touched = touched || hadPlay;
    return hadPlay;
  }

  setFix(on: boolean): void {
    this.#revise((session) => session.setFix(on));
  }

  /** Gives whether it was a stretch of play that was undone. */
  undo(): boolean {
    return this.#revise((session) => session.undo());
  }

  redo(): void {
    this.#revise((session) => session.redo());
  }

  /** Undoes the last step for good. */
  cancelStep(): void {
    this.#revise((session) => session.cancelStep());
  }

  /** Takes back what a draft kept beside the run. `parts` are those that it was opened from. */
  restore(parts: StoredRun["parts"], note: string | undefined, log: GameLog | undefined): void {
    [this.#parts, this.note, this.log] = [parts, note, log];
  }

  setNote(note: string | undefined): void {
    this.touched ||= note !== this.note;
    this.note = note;
  }

  setLog(log: GameLog | undefined): void {
    this.touched ||= log !== this.log;
    this.log = log;
  }

  /** Hands the run to the large module, if that has been loaded. */
  moveToTools(): void {
    const [tools, { shownTick }] = [loadedTools(), this];
    if (!tools || this.#session instanceof tools.Session) return;
    const { head, parts } = this.store();
    const session = tools.Session.fromStored(head, parts);
    this.free();
    [this.#session, this.#recording] = [session, session.recording()];
    session.setGoal(shownTick);
    this.#sync({ jumped: true, rewritten_from: 0 });
  }

  /** Await `Runs.useTools` first. */
  get #tools(): ToolsSession {
    return this.#session as ToolsSession;
  }

  items(): Item[] {
    return this.#tools.items();
  }

  /** Gives the item that was added or changed. An edit that `continues` a drag replaces the last. */
  edit(label: string, edit: Edit, continues: boolean): Target | undefined {
    return this.#revise(() => this.#tools.edit(label, edit, continues));
  }

  rewrite(text: string): void {
    this.#revise(() => this.#tools.rewrite(text));
    this.#remember(text);
  }

  pasteSettings(text: Uint8Array, character: number, reset: boolean): void {
    this.#revise(() => this.#tools.pasteSettings(text, character, reset));
  }

  /** A character's path and timeline in the view that plays it, as far as it has been simulated: in the run, or in a ghost. */
  track(character: number, ghost?: Variant): Track {
    const key = `${character} ${JSON.stringify(ghost)}`;
    if (!this.#tracks.has(key)) this.#tracks.set(key, new Track(character, ghost ? this.#session.ghostRate(ghost) : this.info.tick_rate));
    const track = this.#tracks.get(key)!;
    if (ghost || track.length <= this.surveyed) track.append(this.#session.track(ghost, character, track.length));
    return track;
  }

  /** Keeps these other runs of the input, and no others. Ask again after each change. */
  showGhosts(variants: Variant[]): void {
    this.#session.showGhosts(variants);
  }

  /** The open what-if's settings. */
  supposed(character: number): Supposed[] {
    return this.info.supposing ? this.#session.supposed(character) : [];
  }

  whatIfOutcome(character: number): WhatIfOutcome {
    return this.#session.whatIfOutcome(character);
  }

  /** A character's settings at the tick on show. */
  params(character: number): ParamValue[] {
    if (!this.#params.has(character)) this.#params.set(character, this.#session.params(character));
    return this.#params.get(character)!;
  }

  /** One of them, or one condition of the run, such as `tick_rate` or `latency_ms`. `fix` is whether the scenario's fix is on. */
  setting(character: number, name: string): ParamValue | undefined {
    const { views, tick_rate, fix, fixed } = this.info;
    if (name === "tick_rate") return tick_rate;
    if (name === "fix") return fix && fixed;
    return name === "latency_ms" || name === "jitter_ms" || name === "loss" ? views[1]?.link?.[name] : setting(this.params(character), name);
  }

  /** A character's settings with every change that the user has made, whichever tick is on show. */
  chosenParams(character: number): ParamValue[] {
    return this.#recording.settings(character);
  }

  /** Text that changes with the level, the spawns and the settings, and not with the input. */
  setup(): string {
    return this.#recording.setup();
  }

  picture(alpha?: number): Picture {
    return this.#session.picture(alpha);
  }

  frames(): Frame[] {
    return this.#session.frames();
  }

  /** The trace of one safe move between two places. */
  probe(character: number, from: Vec, to: Vec): TraceEntry[] {
    return this.#session.probe(character, new Float64Array(from), new Float64Array(to));
  }

  netFrames(afterTick: number): NetFrame[] {
    return this.#session.netFrames(afterTick);
  }

  describePacket(tick: number, index: number): string[] {
    return this.#session.describePacket(tick, index);
  }

  savedMoves(view: number, character: number): QueuedMove[] {
    return this.#session.savedMoves(view, character);
  }

  /** Goes to a correction and works out its story, which simulates some seconds again. */
  explain(tick: number, character: number): void {
    this.seek(tick);
    const story = this.#session.correctionStory(tick, character);
    if (!story) throw new Error("This correction’s move is too far in the past to be traced.");
    this.explained = { tick, character, story };
  }

  closeStory(): void {
    this.explained = undefined;
  }

  #remember(text: string): void {
    if (text.length <= MAX_WRITTEN) this.#written.set(this.#recording.text(), text);
  }

  /** The scenario's JSON: as it was written, unless it has been changed in another way. */
  text(): string {
    const text = this.#recording.text();
    return this.#written.get(text) ?? text;
  }

  /** This and the next two still work after a panic. */
  presented(presentation: Presentation): string {
    return this.#recording.presented(presentation);
  }

  /** The scenario, for a worker. */
  pack(): Uint8Array {
    return this.#recording.pack();
  }

  store(): StoredRun {
    const [head, parts] = this.#recording.store(this.#parts);
    this.#parts = parts;
    return { head, parts };
  }

  link(presentation: Presentation, address: string): string {
    return this.#session.link(presentation, address);
  }

  report(presentation: Presentation, link: string | undefined, view: number, character: number): string {
    return this.#session.report(presentation, link, view, character);
  }

  /** Whether a link's run replays as its sender's did. It is given once, when enough has been surveyed. */
  takeReplay(): [matched: boolean, sentence: string] | undefined {
    return this.#session.takeReplay();
  }

  /** The level as it is now. Free it after use. */
  level(): Level {
    return this.#session.level();
  }

  withTwoClients(): Session {
    return this.#session.withTwoClients();
  }

  free(): void {
    this.#session.free();
    this.#recording.free();
  }
}

/** A run changes only through its methods. */
export type Run = Readonly<OpenRun>;
