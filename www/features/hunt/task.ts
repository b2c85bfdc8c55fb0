import { messageOf } from "../../lib/errors.js";
import type { Stores } from "../../state/stores.js";

/** One job at a time in a worker, with its latest progress. */
export class Task<Progress> {
  progress: Progress | undefined;
  #cancel: AbortController | undefined;

  /** `context` begins the notice that a failure gives. */
  constructor(
    readonly stores: Stores,
    readonly context: string,
  ) {}

  get running(): boolean {
    return this.#cancel !== undefined;
  }

  /** Gives nothing if it failed or was cancelled. */
  async start<Result>(
    job: (options: { signal: AbortSignal; onProgress(progress: Progress): void }) => Promise<Result>,
  ): Promise<Result | undefined> {
    this.cancel();
    const cancel = (this.#cancel = new AbortController());
    const onProgress = (progress: Progress): void => {
      if (!cancel.signal.aborted) this.progress = progress;
      this.stores.changed();
    };
    try {
      return await job({ signal: cancel.signal, onProgress });
    } catch (error) {
      if (!cancel.signal.aborted) this.stores.notices.refuse(this.context + messageOf(error));
      return undefined;
    } finally {
      if (this.#cancel === cancel) this.cancel();
    }
  }

  cancel(): void {
    this.#cancel?.abort();
    this.#cancel = this.progress = undefined;
    this.stores.changed();
  }
}
