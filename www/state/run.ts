import type {
  Annotation,
  CaptionedStep,
  Command,
  Info,
  ParamValue,
  Presentation,
  Recording,
  Session,
} from "../engine/index.js";
import type { StoredRun } from "../engine/session.js";
import {
  type CompareChoice,
  type Edit,
  type Item,
  type Judge,
  type Leg,
  type Level,
  type ScriptSpec,
  type Slab,
  type Verdict,
  loadedTools,
  type Session as ToolsSession,
  type Target,
} from "../engine/large-module.js";
import { Signal } from "../lib/signal.js";
import { SimulatedRun } from "./simulated-run.js";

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
  /** `replays` is the character that it drives, if it is a recording with input, whose rows are the run's ticks. */
  choice: Pick<CompareChoice, "tolerance" | "align" | "from_spawn"> & { replays?: number };
}

/** What can be asked about a run's script. */
export type ScriptReader = Pick<
  ToolsSession,
  "scriptDraft" | "checkScript" | "scriptStop" | "hasGhostBeforeEdit" | "stateNames" | "stateTrack" | "scriptAsCpp"
>;

/** A run that a user can change and save. The core decides what each change does; a refusal is thrown, and changes nothing. */
export class OpenRun extends SimulatedRun {
  /** What the user says about it, or the sender of its link. */
  note: string | undefined;
  log: GameLog | undefined;
  /** Characters that the user has taken over. */
  readonly driven = new Set<number>();
  /** A command has replaced a recorded future, which may have been no more than a preset's own. */
  readonly branched = new Signal<[wasWork: boolean]>();
  #recording: Recording;
  /** The latest test of the expectations: under way, or done. */
  #test: { revision: number; judge?: Judge; verdicts?: Verdict[] } | undefined;
  #parts: StoredRun["parts"] = new Map();
  /** Its note or its log has been changed. */
  #annotated = false;
  /** Resets that had no play to take away, and so count as no change. */
  #idleResets = 0;
  /** Scenarios as their author wrote them, comments included, by the text that the core gives for each. */
  readonly #written = new Map<string, string>();
  readonly #lastDrive = new Map<number, string>();
  #script: { info: Info; spec: ScriptSpec | undefined } | undefined;

  /** `text` is the scenario as its author wrote it, if it came as text. */
  constructor(
    session: Session,
    readonly origin: Origin,
    text?: string,
  ) {
    super(session);
    this.#recording = session.recording();
    this.note = this.info.presentation.note;
    if (text) this.#remember(text);
  }

  /** The user has changed it in some way. */
  get touched(): boolean {
    return this.#annotated || this.revision > this.#idleResets;
  }

  /** It holds something that a click would not bring back. */
  get isWork(): boolean {
    return this.touched || !this.origin.repeatable;
  }

  /** A change to the whole run, after which the user is no longer at the controls. */
  #revise<T>(call: (session: Session) => T): T {
    this.#lastDrive.clear();
    const result = this.call(call);
    this.driven.clear();
    return result;
  }

  override setGoal(tick: number): void {
    this.#lastDrive.clear();
    super.setGoal(tick);
  }

  apply(command: Command): void {
    const drive = command.type === "drive" ? JSON.stringify(command) : undefined;
    if (command.type !== "drive") this.#lastDrive.clear();
    else if (this.#lastDrive.get(command.character) === drive) return;
    else this.#lastDrive.set(command.character, drive!);
    const { isWork } = this;
    const branched = this.call((session) => session.apply(command), drive !== undefined);
    if (command.type === "drive") this.driven.add(command.character);
    if (command.type === "release") this.driven.delete(command.character);
    if (branched) this.branched.emit(isWork);
  }

  /** The user stays at the controls, so that play can go on under the what-if. */
  setWhatIf(name: string, value: ParamValue, from?: number): void {
    this.#lastDrive.clear();
    this.call((session) => session.setWhatIf(name, value, from));
  }

  keepWhatIf(): void {
    this.#lastDrive.clear();
    this.call((session) => session.keepWhatIf());
  }

  revertWhatIf(): void {
    this.#lastDrive.clear();
    this.call((session) => session.revertWhatIf());
  }

  /** Gives whether any play was set aside. */
  reset(): boolean {
    const hadPlay = this.#revise((session) => session.reset());
    if (!hadPlay) this.#idleResets++;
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
    this.#annotated ||= note !== this.note;
    this.note = note;
  }

  setLog(log: GameLog | undefined): void {
    this.#annotated ||= log !== this.log;
    this.log = log;
  }

  /** Hands the run to the large module, if that has been loaded. */
  moveToTools(): void {
    const [tools, { shownTick }] = [loadedTools(), this];
    if (!tools || this.hasTools) return;
    const { head, parts } = this.store();
    const session = tools.Session.fromStored(head, parts)!;
    this.free();
    [this.session, this.#recording] = [session, session.recording()];
    session.setGoal(shownTick);
    // It is the same run, so only what was read from the old session's timeline is forgotten.
    this.sync({ jumped: true, rewritten_from: undefined, ghosts_replaced: true });
  }

  /** Await `Runs.useTools` first. */
  get #tools(): ToolsSession {
    return this.session as ToolsSession;
  }

  get hasTools(): boolean {
    const tools = loadedTools();
    return tools !== undefined && this.session instanceof tools.Session;
  }

  /** One for each expectation. Undefined while `judge` is working them out. */
  verdicts(): Verdict[] | undefined {
    if (this.#test?.revision !== this.revision) {
      this.#test?.judge?.free();
      this.#test = { revision: this.revision, judge: this.#tools.judge() };
    }
    return this.#test.verdicts;
  }

  get judging(): boolean {
    return this.#test?.judge !== undefined;
  }

  /** Goes on with any test that `verdicts` has begun, until a deadline. Gives whether it is done. */
  judge(deadline: number): boolean {
    const verdicts = this.#test?.judge?.advance(deadline);
    if (verdicts) {
      this.#test!.judge!.free();
      this.#test = { revision: this.#test!.revision, verdicts };
    }
    return !this.judging;
  }

  /** The script that is running. The small module runs none. */
  get script(): ScriptSpec | undefined {
    const { info } = this;
    if (this.#script?.info !== info) this.#script = { info, spec: (this.session as Partial<ToolsSession>).script?.() };
    return this.#script.spec;
  }

  /** Only for a run with a script. */
  get scripting(): ScriptReader {
    return this.#tools;
  }

  /** One with an error is kept as a draft, and the last good one runs on. An edit that `continues` joins the last. */
  setScript(script: ScriptSpec | undefined, continues: boolean): void {
    this.#revise(() => this.#tools.setScript(script, continues));
  }

  /** Follows the move that a character's player makes for a tick, past the present if need be. */
  journey(tick: number, character: number): Leg[] {
    return this.#tools.journey(tick, character);
  }

  items(): Item[] {
    return this.#tools.items();
  }

  /** Gives the item that was added or changed. An edit that `continues` a drag replaces the last. */
  edit(label: string, edit: Edit, continues: boolean): Target | undefined {
    return this.#revise(() => this.#tools.edit(label, edit, continues));
  }

  /** An edit that `continues` replaces the last. */
  annotate(label: string, lists: [Annotation[], CaptionedStep[]], continues: boolean): void {
    this.#revise(() => this.#tools.annotate(label, JSON.stringify(lists), continues));
  }

  addSlab(slab: Slab): void {
    this.#revise(() => this.#tools.addSlab(slab));
  }

  rewrite(text: string): void {
    this.#revise(() => this.#tools.rewrite(text));
    this.#remember(text);
  }

  /** Gives a sentence if that changed the rules. */
  pasteSettings(text: Uint8Array, character: number, reset: boolean): string | undefined {
    let rules: string | undefined;
    this.#revise(() => void (rules = this.#tools.pasteSettings(text, character, reset)));
    return rules;
  }

  /** A character's settings with every change that the user has made, whichever tick is on show. */
  chosenParams(character: number): ParamValue[] {
    return this.#recording.settings(character);
  }

  /** Text that changes with the level, the spawns and the settings, and not with the input. */
  setup(): string {
    return this.#tools.setup();
  }

  /** The level as it is now. Free it after use. */
  level(): Level {
    return this.#tools.level();
  }

  #remember(text: string): void {
    if (text.length <= MAX_WRITTEN) this.#written.set(this.#recording.text(), text);
  }

  /** The scenario's JSON: as it was written, unless it has been changed in another way. */
  text(): string {
    const text = this.#recording.text();
    return this.#written.get(text) ?? text;
  }

  /** All that comes from the recording still works after a panic. */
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

  free(): void {
    this.session.free();
    this.#recording.free();
    this.#test?.judge?.free();
    this.#test = undefined;
  }
}

/** A run changes only through its methods. */
export type Run = Readonly<OpenRun>;
