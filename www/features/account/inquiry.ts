// Keeps an account of the selected stretch up to date, in a worker.
import { runJob } from "../../engine/job.js";
import type { Account, Outcome, Question } from "../../engine/large-module.js";
import { messageOf } from "../../lib/errors.js";
import type { Vec } from "../../lib/vec.js";
import type { Run } from "../../state/run.js";
import type { Stores } from "../../state/stores.js";

/** Milliseconds for which the question must stay the same, so that a drag starts no worker for each of its moves. */
const REST = 120;

export interface Answer {
  run: Run;
  question: Question;
  account: Account;
}

export class Inquiry {
  /** With none, whatever the stretch shows. */
  outcome: Outcome | undefined;
  /** Where the capsule's centre should have ended. */
  target: Vec | undefined;
  /** The latest. It stays on show while the next is being worked out. */
  answer: Answer | undefined;
  failure: string | undefined;
  /** The share that is done of the search under way. */
  progress: number | undefined;
  #asked: { run: Run; key: string; subject: string; cancel: AbortController } | undefined;

  constructor(readonly stores: Stores) {}

  /** Starts again if the run or the question has changed. Gives the question. */
  follow(run: Run): Question {
    const { playback, selection } = this.stores;
    const [from, to] = [playback.range!.from, playback.range!.to].map((time) =>
      Math.min(Math.round(time * run.info.tick_rate), run.end),
    ) as [number, number];
    const [view, character] = [selection.inspectedView, selection.followed];
    const subject = JSON.stringify([playback.range!.to, view, character]);
    if (run !== this.#asked?.run) this.answer = undefined;
    if (run !== this.#asked?.run || subject !== this.#asked.subject) this.target = undefined;
    if (this.outcome === "corrections" && !run.networked) this.outcome = undefined;
    const question: Question = { from, to, view, character };
    if (this.target) question.target = [...this.target];
    else if (this.outcome) question.outcome = this.outcome;
    const key = JSON.stringify([run.revision, question]);
    if (run !== this.#asked?.run || key !== this.#asked.key) {
      this.#asked?.cancel.abort();
      this.#asked = { run, key, subject, cancel: new AbortController() };
      void this.#ask(run, question, this.#asked.cancel.signal);
    }
    return question;
  }

  async #ask(run: Run, question: Question, signal: AbortSignal): Promise<void> {
    [this.progress, this.failure] = [0, undefined];
    await new Promise((resolve) => setTimeout(resolve, REST));
    if (signal.aborted || run !== this.stores.runs.working) return;
    const onProgress = ([done, all]: [number, number]): void => {
      this.progress = done / all;
      this.stores.changed();
    };
    try {
      this.answer = {
        run,
        question,
        account: await runJob("accountOf", [run.pack(), question], { signal, onProgress }),
      };
    } catch (error) {
      if (signal.aborted) return;
      [this.answer, this.failure] = [undefined, messageOf(error)];
    }
    this.progress = undefined;
    this.stores.changed();
  }

  /** Ends any search, which `follow` starts again. */
  stop(): void {
    if (this.progress === undefined || !this.#asked) return;
    this.#asked.cancel.abort();
    this.#asked.key = "";
  }
}
