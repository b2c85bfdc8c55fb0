// Keeps the playground's runs across a reload, and lists those that hold a user's work.
import type { Presentation } from "../engine/index.js";
import type { StoredRun } from "../engine/session.js";
import { openRun } from "./open.js";
import { present, presentationOf } from "./presentation.js";
import type { GameLog, Origin, Run } from "./run.js";
import type { Stores } from "./stores.js";

/** What is listed. Released drafts have this form. */
export interface Draft {
  id: string;
  name: string;
  /** Milliseconds since 1970. */
  saved: number;
}

/** A run with all that goes with it. A draft of the first release is a scenario's text instead. */
export interface Snapshot extends StoredRun {
  origin: Origin;
  presentation: Presentation;
  playing: boolean;
  /** Its bytes are among the parts. */
  log?: Omit<GameLog, "bytes"> & { part: string };
}

/** Where drafts are kept, and what a tab remembers of the run that it had open. */
export interface DraftStorage {
  /** It first takes in whatever closing pages left. */
  list(): Promise<Draft[]>;
  read(id: string): Promise<Snapshot | string | undefined>;
  write(draft: Draft, snapshot: Snapshot | string): Promise<void>;
  remove(id: string): Promise<void>;
  /** For a closing page, which can't wait. With no draft, only a reload of this tab gets it back. Throws if there is no room. */
  leave(draft: Draft | undefined, snapshot: Snapshot): void;
  /** The draft that this tab has open, if any. */
  setOpen(id: string | undefined): void;
  /** What this tab had open before it was loaded again: a draft's id, or a run that was none. */
  takeOpen(): string | Snapshot | undefined;
}

/** Milliseconds between saves at least, and the most of the time that saving may take. */
export const SAVE_INTERVAL = 1500;
const SAVING_SHARE = 0.02;

const newId = (): string => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

/** A run's draft, and the run as it was when that was last written. */
interface Saved {
  id: string;
  state?: unknown[];
}

const newestFirst = (drafts: Draft[]): Draft[] => drafts.toSorted((a, b) => b.saved - a.saved);

const stateOf = (run: Run): unknown[] => [run.revision, run.driven.size > 0 ? run.end : 0, run.note, run.log];

export class Drafts {
  /** Newest first. */
  all: readonly Draft[] = [];
  readonly #saved = new WeakMap<Run, Saved>();
  readonly #logKeys = new WeakMap<Uint8Array, string>();
  /** How the run that the element names was being looked at before a reload. */
  #look: Snapshot | undefined;
  #due = 0;
  #warned = false;

  constructor(
    readonly stores: Stores,
    readonly storage: DraftStorage,
  ) {}

  /** The drafts that are neither open nor kept. */
  get others(): Draft[] {
    const { current, kept } = this.stores.runs;
    return this.all.filter(({ id }) => ![current, ...kept].some((run) => run && this.#saved.get(run)?.id === id));
  }

  #isUnsaved(run: Run | undefined): run is Run {
    return run?.isWork === true && stateOf(run).some((value, at) => value !== this.#saved.get(run)?.state?.[at]);
  }

  #draftOf(run: Run): Draft {
    if (!this.#saved.has(run)) this.#saved.set(run, { id: newId() });
    return { id: this.#saved.get(run)!.id, name: run.info.name ?? "Untitled scenario", saved: Date.now() };
  }

  #snapshot(run: Run): Snapshot {
    const { head, parts } = run.store();
    const origin = { ...run.origin, repeatable: !run.isWork };
    const snapshot = {
      head,
      parts,
      origin,
      presentation: presentationOf(this.stores, run),
      playing: this.stores.playback.playing,
    };
    if (!run.log) return snapshot;
    const { bytes, ...log } = run.log;
    const part = this.#logKeys.get(bytes) ?? `log-${newId()}`;
    this.#logKeys.set(bytes, part);
    return { ...snapshot, parts: new Map(parts).set(part, bytes), log: { ...log, part } };
  }

  async #save(run: Run): Promise<void> {
    const [draft, state, began] = [this.#draftOf(run), stateOf(run), performance.now()];
    try {
      const written = this.storage.write(draft, this.#snapshot(run));
      this.#due = performance.now() + Math.max(SAVE_INTERVAL, (performance.now() - began) / SAVING_SHARE);
      await written;
      this.#saved.set(run, { id: draft.id, state });
      this.all = [draft, ...this.all.filter(({ id }) => id !== draft.id)];
    } catch {
      if (!this.#warned)
        this.stores.notices.refuse(
          "This browser won’t keep a draft, so a reload would lose your work. Save the scenario as a file.",
        );
      this.#warned = true;
    }
  }

  /** Call this a few times a second. */
  saveIfDue(): void {
    const { runs, notices } = this.stores;
    const run = runs.current;
    if (!this.#isUnsaved(run) || performance.now() < this.#due) return;
    void this.#save(run);
    // A reload must lead out of a run that has crashed, and not back into it.
    this.storage.setOpen(notices.fault ? undefined : this.#draftOf(run).id);
  }

  /** For when the page may be about to close. Gives whether the work is safe. */
  saveAtOnce(): boolean {
    const { runs, notices } = this.stores;
    const run = runs.current;
    try {
      if (run?.isWork) this.storage.leave(this.#draftOf(run), this.#snapshot(run));
      else if (run && !notices.fault) this.storage.leave(undefined, this.#snapshot(run));
      return true;
    } catch {
      return !this.#isUnsaved(run);
    } finally {
      if (notices.fault || run?.isWork) this.storage.setOpen(run && !notices.fault ? this.#draftOf(run).id : undefined);
    }
  }

  /** Saves each run as it is set aside, until `signal` aborts. */
  watch(signal: AbortSignal): void {
    const { leaving, opened } = this.stores.runs;
    leaving.listen((run) => {
      if (this.#isUnsaved(run)) void this.#save(run);
      this.storage.setOpen(undefined);
    }, signal);
    opened.listen((run) => this.#saved.has(run) && this.storage.setOpen(this.#saved.get(run)!.id), signal);
  }

  /** Reads the list, and opens what this tab had open. Gives whether there was anything. */
  async resume(): Promise<boolean> {
    // If storage is forbidden, the first save says so.
    this.all = newestFirst(await this.storage.list().catch(() => []));
    const open = this.storage.takeOpen();
    if (typeof open === "string") return this.open(open, false);
    // What the element names is read again, since its file may have changed.
    if (open?.origin.named) this.#look = open;
    else if (open) await this.#restore(open, open.origin);
    return this.stores.runs.current !== undefined;
  }

  /** Once the run that the element names is open: looks at it as before a reload. Gives whether this is one. */
  resumeLook(): boolean {
    const [look, run] = [this.#look, this.stores.runs.current];
    this.#look = undefined;
    if (!look || !run) return false;
    present(this.stores, look.presentation);
    this.stores.playback.setPlaying(look.playing);
    return true;
  }

  async #restore(snapshot: Snapshot, origin: Origin): Promise<Run | undefined> {
    const { presentation, log, parts } = snapshot;
    const prepare = (run: Run): void => {
      const bytes = log && parts.get(log.part);
      if (bytes) this.#logKeys.set(bytes, log.part);
      run.restore(parts, presentation.note, bytes && { name: log.name, choice: log.choice, bytes });
    };
    const run = await openRun(this.stores, { name: "the draft", origin, presentation, prepare }, () => snapshot);
    // Work comes back paused, so that no play is added to it unasked.
    if (run && snapshot.origin.repeatable) this.stores.playback.setPlaying(snapshot.playing);
    return run;
  }

  /** Gives whether it opened. A `copy` is saved under a new id once it changes, since another tab may have the draft open. */
  async open(id: string, copy: boolean): Promise<boolean> {
    const stored = await this.storage.read(id).catch(() => undefined);
    if (stored === undefined) return false;
    const run =
      typeof stored === "string"
        ? await openRun(this.stores, { name: "the draft", origin: { repeatable: copy } }, () => ({ text: stored }))
        : await this.#restore(stored, { ...stored.origin, named: false, repeatable: copy });
    if (run && !copy) this.#saved.set(run, { id, state: stateOf(run) });
    return run !== undefined;
  }

  /** Deletes a draft, and offers it back. */
  async discard(draft: Draft): Promise<void> {
    const { notices, changed } = this.stores;
    this.all = this.all.filter(({ id }) => id !== draft.id);
    changed();
    const stored = await this.storage.read(draft.id).catch(() => undefined);
    await this.storage.remove(draft.id);
    if (stored === undefined) return;
    const undo = async (): Promise<void> => {
      await this.storage.write(draft, stored);
      this.all = newestFirst([draft, ...this.all]);
      changed();
    };
    const run = (): void => void undo().catch((error: unknown) => notices.fail(error, "Could not restore the draft: "));
    notices.tell({ text: `Deleted the draft ${draft.name}.`, action: { label: "Undo", run } });
  }
}
