// Keeps the playground's work in the browser, so that a reload loses none of it.
import { createStore, del, entries, get, set } from "idb-keyval";
import { openText } from "../lab/files.js";
import type { Lab } from "../lab/lab.js";
import { presentationOf } from "../lab/presentation.js";
import type { Run } from "../lab/run.js";

/** What is listed. The scenario lies beside it, under the same key. Released drafts have this form. */
export interface Draft {
  id: string;
  name: string;
  /** Milliseconds since 1970. */
  saved: number;
}

/** Milliseconds between saves at least, and the most of the time that saving may take. */
const SAVE_INTERVAL = 1500;
const SAVING_SHARE = 0.02;
/** A closing page can't wait for the database, so its last state goes to localStorage, under this and its id. */
const LAST_WORDS = "sweeplab.draft.";
/** A reload has read the address before the page hears of it, so the open draft's id goes to sessionStorage, under this. */
const LEFT_OPEN = "sweeplab.open";

const list = createStore("sweeplab-drafts", "drafts");
const texts = createStore("sweeplab-scenarios", "scenarios");

/** Whether a run holds anything that a click would not bring back. */
const isWork = (run: Run): boolean => run.played || !run.origin.repeatable;

/** The address then names this draft, and no longer the link that it may have begun as. */
const nameInAddress = (id: string): void => history.replaceState({ draft: id }, "", location.pathname + location.search);

export class Drafts {
  /** Newest first. */
  all: Draft[] = [];
  /** For each run, its state when it was last stored. */
  readonly #stored = new WeakMap<Run, string>();
  #due = 0;
  #warned = false;

  constructor(readonly lab: Lab) {}

  #stateOf(run: Run): string {
    return `${run.revision} ${run.driven.size > 0 ? run.end : 0} ${run.origin.note}`;
  }

  #isUnsaved(run: Run | undefined): run is Run {
    return run !== undefined && !this.lab.fault && isWork(run) && this.#stored.get(run) !== this.#stateOf(run);
  }

  #capture(run: Run): { draft: Draft; text: string } {
    const id = (run.origin.draft ??= `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`);
    const text = run.session.presented(presentationOf(this.lab, run));
    if (run === this.lab.run) nameInAddress(id);
    return { draft: { id, name: run.info.name ?? "Untitled scenario", saved: Date.now() }, text };
  }

  async #store({ draft, text }: { draft: Draft; text: string }): Promise<void> {
    await set(draft.id, text, texts);
    await set(draft.id, draft, list);
    this.all = [draft, ...this.all.filter(({ id }) => id !== draft.id)];
  }

  async #save(run: Run): Promise<void> {
    const [state, began] = [this.#stateOf(run), performance.now()];
    try {
      const captured = this.#capture(run);
      this.#due = performance.now() + Math.max(SAVE_INTERVAL, (performance.now() - began) / SAVING_SHARE);
      await this.#store(captured);
      this.#stored.set(run, state);
    } catch {
      if (!this.#warned) this.lab.notice = "This browser won’t keep a draft, so a reload would lose your work. Save the scenario as a file.";
      this.#warned = true;
      this.lab.changed();
    }
  }

  /** Gives whether the work is safe. */
  #saveAtOnce(): boolean {
    const { run, fault } = this.lab;
    try {
      sessionStorage.removeItem(LEFT_OPEN);
      if (!run || fault || !isWork(run)) return true;
      const captured = this.#capture(run);
      localStorage.setItem(LAST_WORDS + captured.draft.id, JSON.stringify(captured));
      sessionStorage.setItem(LEFT_OPEN, captured.draft.id);
      return true;
    } catch {
      return !this.#isUnsaved(run);
    }
  }

  /** Reads the list, and takes in what closing pages left. After a reload, the address names the draft that was open. */
  async load(): Promise<void> {
    try {
      const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
      const open = sessionStorage.getItem(LEFT_OPEN);
      if (open && arrival?.type === "reload") nameInAddress(open);
      sessionStorage.removeItem(LEFT_OPEN);
      this.all = (await entries<string, Draft>(list)).map(([, draft]) => draft);
      for (const key of Object.keys(localStorage).filter((each) => each.startsWith(LAST_WORDS))) {
        const left = JSON.parse(localStorage.getItem(key)!) as { draft: Draft; text: string };
        if (left.draft.saved >= (this.all.find(({ id }) => id === left.draft.id)?.saved ?? 0)) await this.#store(left);
        localStorage.removeItem(key);
      }
      this.all.sort((a, b) => b.saved - a.saved);
    } catch {
      // Storage is forbidden. The first save says so.
    }
  }

  /** Gives whether it opened. A `copy` is saved under a new id once it changes, since another tab may have the draft open. */
  async open(id: string, copy: boolean): Promise<boolean> {
    const text = await get<string>(id, texts).catch(() => undefined);
    if (text === undefined) return false;
    const opened = await openText(this.lab, "the draft", () => text, copy ? { repeatable: true } : { repeatable: false, draft: id });
    if (opened) this.#stored.set(this.lab.run!, this.#stateOf(this.lab.run!));
    return opened;
  }

  async discard(id: string): Promise<void> {
    this.all = this.all.filter((draft) => draft.id !== id);
    this.lab.changed();
    await Promise.all([del(id, list), del(id, texts)]);
  }

  watch(signal: AbortSignal): void {
    const { lab } = this;
    lab.onLeave = (run) => {
      if (this.#isUnsaved(run)) void this.#save(run);
      history.replaceState(null, "");
    };
    const timer = setInterval(() => {
      const { run } = lab;
      if (this.#isUnsaved(run) && run.goal === undefined && performance.now() >= this.#due) void this.#save(run);
    }, SAVE_INTERVAL / 3);
    signal.addEventListener("abort", () => clearInterval(timer));
    // Phones close a hidden page without a word.
    document.addEventListener("visibilitychange", () => document.hidden && this.#saveAtOnce(), { signal });
    addEventListener("beforeunload", (event) => this.#saveAtOnce() || event.preventDefault(), { signal });
  }
}
