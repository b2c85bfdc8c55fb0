import {
  type CharacterPicture, type Command, type Exhibit, type Info, type MoveTrace, type NetFrame, type ParamValue, type Picture,
  paramInfo, type QueuedMove, Session, type ShapeMesh, type Story, type NavPolygon, type Verdict, type VolumeSpec,
} from "../engine.js";
import type { Origin } from "./origin.js";
import { Slices } from "./slices.js";
import { Track } from "./track.js";
import { type Revision, UndoStack } from "./undo.js";

export type { Origin };

/** The trace of the tick that produced frame `tick`. */
export interface TickTrace {
  tick: number;
  moves: MoveTrace[];
}

export interface Explained {
  tick: number;
  character: number;
  story: Story;
}

/** Seconds of trace kept for marks that stay and fade. */
export const HISTORY_SECONDS = 2.5;
/** Caps the traced run-up of a seek, which would be slow at a high tick rate. */
const MAX_RUN_UP_TICKS = 150;
/** Caps it again for a network or a crowd: ticks, times characters, times views. */
const MAX_RUN_UP_MOVES = 240;
/** The core counts frames in 32 bits. */
const MAX_FRAMES = 2 ** 32 - 1;
/** Seconds at the end of a run-up that are traced in full, since overlays show their routine checks. */
const FULL_RUN_UP = 0.1;

let paramNames: string[] | undefined;

/** One of a list of settings that is in the order of `paramInfo`. */
export function setting(values: ParamValue[], name: string): ParamValue | undefined {
  paramNames ??= paramInfo().map((param) => param.name);
  return values[paramNames.indexOf(name)];
}

/** One scenario being played: the Rust session, and what the page remembers about it. */
export class Run {
  readonly shapes: ShapeMesh[];
  readonly exhibits: Exhibit[];
  readonly volumes: VolumeSpec[];
  readonly navMesh: NavPolygon[];
  /** The characters at tick 0, on the authority. */
  readonly spawns: CharacterPicture[];
  info: Info;
  tick = 0;
  /** The last tick of the recording. */
  end: number;
  /** A tick that is to be shown, once it has been simulated. */
  goal: number | undefined;
  /** Counts the changes to the scenario. */
  revision = 0;
  /** A setting has been changed since it was opened. */
  retuned = false;
  /** Told before a command throws away a recorded future. */
  onBranch: (() => void) | undefined;
  /** Oldest first. */
  history: TickTrace[] = [];
  /** Every command in the order given. With `source`, it rebuilds the scenario after a panic. */
  readonly journal: { tick: number; command: Command }[] = [];
  /** Characters that the user has taken over. */
  readonly driven = new Set<number>();
  /** Counts the jumps in time, after which the network's history has to be read afresh. */
  jumps = 0;
  /** The correction being explained. It lasts until the tick changes. */
  explained: Explained | undefined;
  readonly session: Session;
  readonly #tracks = new Map<number, Track>();
  readonly #slices = { seek: new Slices(), survey: new Slices(), judge: new Slices() };
  #verdicts: Verdict[] | "wanted" | undefined;
  readonly #lastDrive = new Map<number, string>();
  readonly #params = new Map<number, ParamValue[]>();

  /** Throws the core's message if `source` is not an acceptable scenario. */
  constructor(readonly source: string, readonly origin: Origin = { repeatable: false }) {
    this.session = new Session(source);
    this.info = this.session.info();
    this.end = this.#lastTick;
    origin.note ??= this.info.presentation.note;
    this.shapes = this.session.shapes();
    this.exhibits = this.session.exhibits();
    this.volumes = this.session.volumes();
    this.navMesh = this.session.navMesh();
    this.spawns = this.picture().views[0]!.characters;
    if (this.info.fix) origin.unfixed ??= this.spawns.map((_, character) => this.params(character));
  }

  get #lastTick(): number {
    return Math.round(this.info.duration * this.info.tick_rate);
  }

  get undo(): UndoStack {
    return (this.origin.undo ??= new UndoStack());
  }

  get played(): boolean {
    return this.journal.length > 0;
  }

  get networked(): boolean {
    return this.info.views.length > 1;
  }

  step(brief = false): void {
    const moves = this.session.step(brief);
    this.tick++;
    this.explained = undefined;
    this.end = Math.max(this.end, this.tick);
    this.history.push({ tick: this.tick, moves });
    if (this.history.length > HISTORY_SECONDS * this.info.tick_rate + 1) this.history.shift();
    this.#params.clear();
  }

  /** Goes to a tick at once, however long that takes. */
  seek(tick: number): void {
    this.#approach(tick, MAX_FRAMES);
  }

  /**
   * Simulates at most so many frames toward a tick, and gives whether it is there. The run-up is traced, so that the
   * picture is the one that playing to the tick gives.
   */
  #approach(tick: number, frames: number): boolean {
    const { tick_rate: rate, characters, views } = this.info;
    const runUp = Math.min(Math.ceil(HISTORY_SECONDS * rate), MAX_RUN_UP_TICKS, Math.ceil(MAX_RUN_UP_MOVES / (characters.length * views.length)));
    const start = Math.max(0, tick - runUp);
    if (this.tick > tick || this.tick < start) {
      this.session.approach(start, frames);
      this.#jumpTo(this.session.tick);
    }
    for (let left = frames; left > 0 && this.tick >= start && this.tick < tick; left--) this.step(tick - this.tick > Math.ceil(FULL_RUN_UP * rate));
    if (this.tick !== tick) return false;
    this.goal = undefined;
    this.#lastDrive.clear();
    this.refresh();
    return true;
  }

  #jumpTo(tick: number): void {
    this.tick = tick;
    this.history = [];
    this.explained = undefined;
    this.jumps++;
    this.#params.clear();
  }

  /** A command given in the past starts a new future from there. One that changes the past sets a goal. */
  apply(command: Command): void {
    const drive = command.type === "drive" ? JSON.stringify(command) : undefined;
    if (command.type === "drive" && this.#lastDrive.get(command.character) === drive) return;
    const [{ tick }, supposing] = [this, command.type === "suppose"];
    const branches = tick < this.end && !supposing && (command.type === "drive" || this.driven.size > 0);
    if (branches) this.onBranch?.();
    if (this.session.apply(command)) {
      this.revision++;
      this.#verdicts = undefined;
      for (const track of this.#tracks.values()) track.length = Math.min(track.length, tick + 1);
    }
    this.journal.push({ tick, command });
    if (branches) this.end = tick;
    if (command.type === "drive") {
      this.#lastDrive.set(command.character, drive!);
      this.driven.add(command.character);
      return;
    }
    if (command.type === "release") this.driven.delete(command.character);
    this.retuned ||= supposing || command.type === "set_param";
    this.#lastDrive.clear();
    this.#params.clear();
    const rate = this.info.tick_rate;
    this.refresh();
    if (supposing) this.#rewind(this.info.tick_rate / rate);
  }

  /** Follows the session back to tick 0. `scale` is the new tick rate over the old. */
  #rewind(scale: number): void {
    this.goal = Math.round((this.goal ?? this.tick) * scale);
    this.end = Math.round(this.end * scale);
    this.#jumpTo(0);
    this.#tracks.clear();
  }

  /** Simulates toward the goal until a deadline. Throws, and stops short, if memory would run out. */
  catchUp(deadline: number): void {
    const { goal, session } = this;
    if (goal === undefined) return;
    if (session.full && goal > session.surveyed) {
      this.goal = session.surveyed;
      throw new Error(`This run is too long for a page to keep, so it stops at tick ${session.surveyed}. The sweeplab command runs all of it.`);
    }
    this.#slices.seek.run((frames) => this.#approach(goal, frames), deadline);
  }

  /** Simulates the rest of the recording, and tests it if asked, until a deadline. Gives whether all is done. */
  work(deadline: number, survey: boolean): boolean {
    const judge = (ticks: number): boolean => (this.#verdicts = this.session.judge(ticks) ?? "wanted") !== "wanted";
    const surveyed = !survey || this.#slices.survey.survey(this.session, this.end, deadline);
    return surveyed && (this.#verdicts !== "wanted" || this.#slices.judge.run(judge, deadline));
  }

  /** One for each expectation. Undefined while they are being worked out; the lab is told when they are. */
  verdicts(): Verdict[] | undefined {
    if (this.info.expectations === 0) return [];
    this.#verdicts ??= "wanted";
    return this.#verdicts === "wanted" ? undefined : this.#verdicts;
  }

  get judging(): boolean {
    return this.#verdicts === "wanted";
  }

  /** A character's path and timeline in the view that plays it, as far as it has been simulated. */
  track(character: number): Track {
    const track = this.#tracks.get(character) ?? new Track(character, this.info.tick_rate);
    this.#tracks.set(character, track);
    return track.update(this.session);
  }

  /** One setting of a character, or one condition of the run, such as `tick_rate` or `latency_ms`. */
  setting(character: number, name: string): ParamValue | undefined {
    const link = this.info.views[1]?.link;
    if (name === "tick_rate") return this.info.tick_rate;
    return name === "latency_ms" || name === "jitter_ms" || name === "loss" ? link?.[name] : setting(this.params(character), name);
  }

  /** Reads the link conditions again, since a recording may change them. */
  refresh(): void {
    this.info = this.session.info();
  }

  params(character: number): ParamValue[] {
    const values = this.#params.get(character) ?? this.session.params(character);
    this.#params.set(character, values);
    return values;
  }

  picture(alpha?: number): Picture {
    return this.session.picture(alpha);
  }

  frames() {
    return this.session.frames();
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

  /** Goes to a correction and works out its story, which simulates some seconds again. */
  explain(tick: number, character: number): void {
    this.seek(tick);
    const story = this.session.correctionStory(tick, character);
    if (!story) throw new Error("This correction’s move is too far in the past to be traced.");
    this.explained = { tick, character, story };
  }

  scenario(): string {
    return this.session.scenario();
  }

  asRevision(label: string): Revision {
    return { label, source: this.played ? this.scenario() : this.source, tick: this.goal ?? this.tick };
  }

  restarted(): Run {
    return new Run(this.session.restartScenario(), this.origin);
  }

  withTwoClients(): Run {
    return new Run(this.session.twoClientScenario(), { repeatable: true });
  }

  free(): void {
    this.session.free();
  }
}
