// What the dialogs share: a box of text that may have come from a file.
import { html, nothing, type TemplateResult } from "lit";
import { bytesOf } from "../files/bytes.js";
import { runJob } from "../../engine/job.js";

/** Bytes. A text box is slow with more, so the text is only named. */
const LONGEST_SHOWN = 200_000;
/** Milliseconds of quiet after typing, before the text is read. */
export const TYPING_PAUSE = 200;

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

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
