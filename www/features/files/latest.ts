import { html, nothing, type TemplateResult } from "lit";
import { messageOf } from "../../lib/errors.js";
import { capitalised } from "../../lib/text.js";
import type { Stores } from "../../state/stores.js";

/** The outcome of the latest of a series of jobs. Starting one cancels the one before. */
export class Latest<Result> {
  result: Result | undefined;
  error: string | undefined;
  busy = false;
  #running: AbortController | undefined;

  constructor(readonly stores: Stores) {}

  cancel(): void {
    this.#running?.abort();
    this.busy = false;
  }

  async start(job: (signal: AbortSignal) => Promise<Result | undefined>, delay = 0): Promise<void> {
    this.cancel();
    const { signal } = (this.#running = new AbortController());
    this.busy = true;
    this.stores.changed();
    if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
    if (signal.aborted) return;
    const outcome = await job(signal).then(
      (result) => [result, undefined] as const,
      (error: unknown) => [undefined, capitalised(messageOf(error))] as const,
    );
    if (signal.aborted) return;
    [this.result, this.error] = outcome;
    this.busy = false;
    this.stores.changed();
  }

  alert(): TemplateResult | typeof nothing {
    return this.error ? html`<p class="warning refusal" role="alert">${this.error}</p>` : nothing;
  }
}
