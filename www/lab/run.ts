import {
  type CharacterPicture, type Command, type Exhibit, type Info, type MoveTrace, type NetFrame, type ParamValue, type Picture,
  type QueuedMove, Session, type ShapeMesh, type Story, type NavPolygon, type VolumeSpec,
} from "../engine.js";

/** The trace of the tick that produced frame `tick`. */
export interface TickTrace {
  tick: number;
  moves: MoveTrace[];
}

/** Where a run came from. It outlasts a restart. */
export interface Origin {
  /** A click would make it again, so it need not be kept unless it has been played. */
  repeatable: boolean;
  preset?: string;
  /** Each character's settings as first opened, if the scenario has a fix that may be switched off again. */
  unfixed?: ParamValue[][];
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
  /** The last tick played. */
  end = 0;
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
  readonly #session: Session;
  readonly #lastDrive = new Map<number, string>();
  readonly #params = new Map<number, ParamValue[]>();

  /** Throws the core's message if `source` is not an acceptable scenario. */
  constructor(readonly source: string, readonly origin: Origin = { repeatable: false }) {
    this.#session = new Session(source);
    this.info = this.#session.info();
    this.shapes = this.#session.shapes();
    this.exhibits = this.#session.exhibits();
    this.volumes = this.#session.volumes();
    this.navMesh = this.#session.navMesh();
    this.spawns = this.picture().views[0]!.characters;
    if (this.info.fix) origin.unfixed ??= this.spawns.map((_, character) => this.params(character));
  }

  get played(): boolean {
    return this.journal.length > 0;
  }

  get networked(): boolean {
    return this.info.views.length > 1;
  }

  step(): void {
    const moves = this.#session.step();
    this.tick++;
    this.explained = undefined;
    this.end = Math.max(this.end, this.tick);
    this.history.push({ tick: this.tick, moves });
    if (this.history.length > HISTORY_SECONDS * this.info.tick_rate + 1) this.history.shift();
    this.#params.clear();
  }

  /** Traces the run-up as well, so that the picture is the one that playing to `tick` gives. */
  seek(tick: number): void {
    const runUp = Math.min(Math.ceil(HISTORY_SECONDS * this.info.tick_rate), MAX_RUN_UP_TICKS);
    const start = Math.max(0, tick - runUp);
    if (this.tick > tick || this.tick < start) {
      this.#session.seek(start);
      this.tick = start;
      this.history = [];
      this.explained = undefined;
      this.jumps++;
    }
    while (this.tick < tick) this.step();
    this.#lastDrive.clear();
    this.#params.clear();
    this.refresh();
  }

  /** A command given in the past starts a new future from there. */
  apply(command: Command): void {
    const drive = command.type === "drive" ? JSON.stringify(command) : undefined;
    if (command.type === "drive" && this.#lastDrive.get(command.character) === drive) return;
    this.#session.apply(command);
    this.journal.push({ tick: this.tick, command });
    this.end = this.tick;
    if (command.type === "drive") {
      this.#lastDrive.set(command.character, drive!);
      this.driven.add(command.character);
      return;
    }
    if (command.type === "release") this.driven.delete(command.character);
    this.#lastDrive.clear();
    this.#params.clear();
    this.refresh();
  }

  /** Reads the link conditions again, since a recording may change them. */
  refresh(): void {
    this.info = this.#session.info();
  }

  params(character: number): ParamValue[] {
    const values = this.#params.get(character) ?? this.#session.params(character);
    this.#params.set(character, values);
    return values;
  }

  picture(alpha?: number): Picture {
    return this.#session.picture(alpha);
  }

  frames() {
    return this.#session.frames();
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

  scenario(): string {
    return this.#session.scenario();
  }

  restarted(): Run {
    return new Run(this.#session.restartScenario(), this.origin);
  }

  withTwoClients(): Run {
    return new Run(this.#session.twoClientScenario(), { repeatable: true });
  }

  free(): void {
    this.#session.free();
  }
}
