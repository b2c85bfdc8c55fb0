// Keeps a text box and the open run's script alike. The run holds the text, even while it has an error.
import { html, nothing, type TemplateResult } from "lit";
import { loadTools, type ScriptSpec, type Tools } from "../../engine/large-module.js";
import { entryOf } from "../../state/focus.js";
import type { Run } from "../../state/run.js";
import panelsCss from "../../ui/panels.css?inline";
import type { App } from "../app.js";
import { type Mark, ScriptBox } from "./code.js";
import { help } from "./help.js";
import scriptCss from "./script.css?inline";
import { scriptLine, sourceOf } from "../../engine/script.js";

/** Milliseconds after the last key until the text is run. */
const TYPING_DELAY = 250;
/** Milliseconds without a change, after which the next is a step of its own, with a ghost of its own. */
const STEP_PAUSE = 4000;

export class ScriptEditor {
  #open: { run: Run; editable: boolean; box: ScriptBox } | undefined;
  /** There is typing that the run has not been given. */
  #timer: ReturnType<typeof setTimeout> | undefined;
  #last = { what: "", at: 0 };
  /** The tick that was on show before an error cut the run short. */
  #tick = 0;
  #checked: { key: string; problems: Mark[] } | undefined;
  #lit: number | undefined;

  static async load(app: App): Promise<ScriptEditor> {
    await app.runs.useTools();
    return new ScriptEditor(app, await loadTools());
  }

  private constructor(
    readonly app: App,
    readonly tools: Tools,
  ) {
    app.styles.add(panelsCss, scriptCss);
    // An error late in the recording is found without playing up to it.
    app.playback.startSurveying();
    app.runs.leaving.listen(this.#flush);
  }

  /** The script as the user has it, which may not be able to run. */
  spec(run: Run): ScriptSpec {
    return run.scripting.scriptDraft() ?? run.script ?? { source: "" };
  }

  /** Runs the input again with a changed script. Changes to one `what` in quick succession are one step. */
  change(what: string, edit: (script: ScriptSpec) => ScriptSpec | undefined): void {
    this.#flush();
    const [{ changes, playback }, at] = [this.app, performance.now()];
    changes.make((run) => {
      const isCutShort = run.script && run.scripting.scriptStop()?.tick === run.tick + 1;
      this.#tick = isCutShort ? Math.max(this.#tick, run.tick) : run.shownTick;
      run.setScript(edit(this.spec(run)), what !== "" && what === this.#last.what && at - this.#last.at < STEP_PAUSE);
      if (isCutShort) playback.travel(Math.min(this.#tick, run.end));
    });
    this.#last = { what, at };
  }

  readonly #flush = (): void => {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    removeEventListener("beforeunload", this.#flush, true);
    const { run, box } = this.#open!;
    if (run === this.app.runs.current) this.change("source", (script) => ({ ...script, source: box.text.split("\n") }));
  };

  readonly #typed = (): void => {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#flush, TYPING_DELAY);
    this.#lit = undefined;
    // Capturing puts this before the draft is saved.
    addEventListener("beforeunload", this.#flush, true);
  };

  #box(run: Run, editable: boolean, source: string): ScriptBox {
    if (this.#open?.run === run && this.#open.editable === editable) return this.#open.box;
    this.#open?.box.destroy();
    const box = new ScriptBox(this.app.styles.root, source, {
      editable,
      help: help(this.tools.scriptApi(), () => this.spec(run)),
      typed: this.#typed,
      // The box may lose the focus while it is being drawn.
      left: () => queueMicrotask(this.#flush),
    });
    [this.#open, this.#lit, this.#tick, this.#last] = [{ run, editable, box }, undefined, 0, { what: "", at: 0 }];
    return box;
  }

  #marks(run: Run, spec: ScriptSpec, isDraft: boolean): Mark[] {
    const [key, stop] = [JSON.stringify(spec), !isDraft && run.scripting.scriptStop()];
    if (this.#checked?.key !== key) this.#checked = { key, problems: run.scripting.checkScript(spec) };
    if (!stop) return this.#checked.problems;
    const message = `At tick ${stop.tick}: ${stop.message}`;
    return [{ line: stop.line ?? 0, column: 0, message, is_warning: false }, ...this.#checked.problems];
  }

  /** `line` is one that another part of the page has asked to be lit. */
  render(run: Run, editable: boolean, line?: string): TemplateResult {
    const [{ app }, spec, isDraft] = [this, this.spec(run), run.scripting.scriptDraft() !== undefined];
    const [box, marks] = [this.#box(run, editable, sourceOf(spec)), this.#marks(run, spec, isDraft)];
    if (this.#timer === undefined) {
      box.show(sourceOf(spec));
      box.mark(marks);
    }
    const ran = app.selection.focus && scriptLine(entryOf(app.selection.focus));
    if (line) this.#lit = Number(line);
    box.light((!line && ran) || this.#lit);
    const light = (mark: Mark): void => {
      this.#lit = mark.line;
      app.changed();
    };
    const problem = (
      mark: Mark,
    ) => html`<button class="problem tone-${mark.is_warning ? "slide" : "refused"}" @click=${() => light(mark)}>
      ${mark.line > 0 ? html`<b>Line ${mark.line}</b>` : nothing} ${mark.message}</button>`;
    return html`
      <div class="script-box">${box.element}</div>
      <div class="problems" role="status">
        ${marks.map(problem)}
        ${isDraft ? html`<p class="aside">The last script without an error is still running. <button class="link" @click=${() => this.change("", () => run.script)}>Go back to it</button></p>` : nothing}
        ${editable && marks.length === 0 ? html`<p class="aside">An edit runs your input again. <span class="for-keys"><kbd>Ctrl</kbd> <kbd>Space</kbd> completes, and <kbd>Esc</kbd> leaves.</span></p>` : nothing}
      </div>`;
  }
}
