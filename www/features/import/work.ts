// What the dialogs share: one job at a time, and a box of text that may have come from a file.
import { html, nothing, type TemplateResult } from "lit";
import { messageOf } from "../../lib/errors.js";
import { capitalised } from "../../lib/text.js";
import type { Stores } from "../../state/stores.js";
import { runJob } from "../../engine/job.js";

/** Bytes. No reader takes more, so a larger file is refused before it fills the memory. */
const LARGEST = 400_000_000;
/** Bytes. A text box is slow with more, so the text is only named. */
const LONGEST_SHOWN = 200_000;
/** Milliseconds of quiet after typing, before the text is read. */
export const TYPING_PAUSE = 200;

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size > LARGEST) throw new Error(`it is larger than the limit of ${LARGEST / 1e6} MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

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

/** Text that is typed, pasted or taken from a file. */
export class TextBox {
  text = "";
  /** In place of `text`, if it is too long to show. */
  #long: File | undefined;

  constructor(
    readonly label: string,
    readonly example: string,
    readonly changed: () => void,
  ) {}

  /** The name of the file that it came from, until it is typed in. */
  name = "";

  get isEmpty(): boolean {
    return !this.#long && !this.text.trim();
  }

  bytes(): Promise<Uint8Array> {
    return bytesOf(this.#long ?? new Blob([this.text]));
  }

  set(text: string, long?: File, name = ""): void {
    [this.text, this.#long, this.name] = [text, long, name];
    this.changed();
  }

  async load(file: File): Promise<void> {
    const text =
      file.size > LONGEST_SHOWN ? undefined : await runJob("plainText", [await bytesOf(file)]).catch(() => undefined);
    this.set(text ?? "", text === undefined ? file : undefined, file.name);
  }

  #onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    this.set("", new File([text], ""));
  };

  render(): TemplateResult {
    const long = this.#long;
    if (long) {
      return html`<div class="row spread"><span><b>${long.name || "Pasted text"}</b> <span class="aside">${Math.ceil(long.size / 1000).toLocaleString("en")} kB</span></span>
        <button class="plain" @click=${() => this.set("")}>Clear</button></div>`;
    }
    return html`<textarea class="code" rows="6" wrap="off" spellcheck="false" ?autofocus=${this.isEmpty} aria-label=${this.label} placeholder=${this.example} .value=${this.text}
      @paste=${this.#onPaste} @input=${(event: Event) => this.set((event.target as HTMLTextAreaElement).value)}></textarea>`;
  }
}

export const notes = (all: string[]): TemplateResult | typeof nothing =>
  all.length > 0 ? html`<ul class="notes">${all.map((note) => html`<li>${note}</li>`)}</ul>` : nothing;
