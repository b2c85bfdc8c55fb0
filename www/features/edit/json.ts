// The scenario's text, edited in place.
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Problem } from "../../engine/large-module.js";
import { messageOf } from "../../lib/errors.js";
import type { Run } from "../../state/run.js";
import { runJob } from "../../engine/job.js";
import { openDialog } from "../../ui/dialog.js";
import type { Dialog } from "../../ui/dialogs.js";
import { CodeBox } from "./code.js";
import type { Editor } from "./editor.js";

/** Characters. A longer text is checked in a worker, so that typing is not held up. */
const LONG_TEXT = 200_000;

/** Text that was closed without being applied, and the scenario that it began as. */
const unapplied = new WeakMap<Run, { text: string; base: string }>();

export class JsonDialog {
  readonly #dialog: Dialog;
  readonly #run: Run;
  readonly #current: string;
  #draft: { text: string; base: string } | undefined;
  #box: CodeBox | undefined;
  #problem: Problem | undefined;
  #checking: AbortController | undefined;

  static open(editor: Editor): void {
    editor.app.runs.attempt((run) => new JsonDialog(editor, run));
  }

  private constructor(
    readonly editor: Editor,
    run: Run,
  ) {
    this.#run = run;
    // The text box makes every line end alike.
    this.#current = run.text().replaceAll(/\r\n?/g, "\n");
    this.#draft = unapplied.get(run);
    this.#dialog = openDialog(editor.app, {
      title: "Scenario JSON",
      wide: true,
      render: () => this.#render(),
      onClose: () => this.#keep(),
    });
  }

  get #text(): string {
    return this.#box?.text ?? this.#draft?.text ?? this.#current;
  }

  /** Lit calls this before the element is in the page. */
  readonly #mount = (parent?: Element): void =>
    queueMicrotask(() => {
      if (parent?.isConnected)
        this.#box ??= new CodeBox(parent, this.#text, { check: () => this.#check(), submit: () => this.#apply() });
    });

  async #check(): Promise<Problem | undefined> {
    this.#checking?.abort();
    const [text, { signal }] = [this.#text, (this.#checking = new AbortController())];
    // A check that fails says nothing. Applying checks again.
    const problem =
      text.length > LONG_TEXT
        ? await runJob("problemIn", [text], { signal }).catch(() => undefined)
        : this.editor.tools.problemIn(text);
    if (!signal.aborted) this.#problem = problem;
    this.editor.app.changed();
    return problem;
  }

  #apply(): void {
    const [{ app, tools }, text] = [this.editor, this.#text];
    try {
      if (text !== this.#current) this.#run.rewrite(text);
      this.#dialog.close();
      unapplied.delete(this.#run);
    } catch (error) {
      this.#problem = tools.problemIn(text) ?? { message: messageOf(error), from: 0, to: 0 };
      this.#box?.goTo(this.#problem.from);
      app.changed();
    }
  }

  #revert(): void {
    this.#box?.replace(this.#current);
    this.#draft = undefined;
    this.editor.app.changed();
  }

  #keep(): void {
    if (this.#text === this.#current) unapplied.delete(this.#run);
    else unapplied.set(this.#run, { text: this.#text, base: this.#draft?.base ?? this.#current });
    this.#checking?.abort();
    this.#box?.destroy();
  }

  #render(): TemplateResult {
    const [draft, problem] = [this.#draft, this.#problem];
    return html`
      ${
        draft
          ? html`<p class="warning">This is the text that you left unapplied.
        ${draft.base === this.#current ? nothing : "The scenario has changed since, and applying it would replace those changes."}</p>`
          : nothing
      }
      <div ${ref(this.#mount)}></div>
      <div class="json-foot">
        <p role="status">${
          problem
            ? html`<button class="tone-refused" title="Go there" @click=${() => this.#box?.goTo(problem.from)}>${problem.message}</button>`
            : html`<span class="aside">Nothing changes until you apply it, and closing keeps your text.</span>`
        }</p>
        <button class="plain" @click=${() => this.#revert()}>Revert</button>
        <button class="plain primary" title="Apply (Ctrl+Enter)" @click=${() => this.#apply()}>Apply</button>
      </div>`;
  }
}
