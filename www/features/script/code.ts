// A text box for Rhai, in the page's colours.
import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { clamp } from "../../lib/vec.js";
import { rhai } from "./rhai.js";

/** Something wrong with a line. Both numbers count from 1, and a column of 0 is the whole line. */
export interface Mark {
  line: number;
  column: number;
  message: string;
  is_warning: boolean;
}

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--step)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.string, color: "var(--floor)" },
  { tag: tags.number, color: "var(--slide)" },
  { tag: tags.function(tags.variableName), color: "var(--move)" },
]);

const tint = (tone: string, percent: number): string => `color-mix(in srgb, var(--${tone}) ${percent}%, transparent)`;

const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--ink)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "12px/1.55 ui-monospace, Menlo, Consolas, monospace" },
  ".cm-content": { caretColor: "var(--ink)" },
  // A wrapped line hangs, so that it is not taken for a new one.
  ".cm-line": { paddingLeft: "calc(6px + 6ch)", textIndent: "-6ch" },
  ".cm-gutters": { background: "var(--sky)", color: "var(--muted)", border: "none" },
  ".cm-tooltip": {
    background: "var(--card)",
    color: "var(--ink)",
    border: "1px solid var(--rule)",
    borderRadius: "6px",
  },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: tint("move", 20), color: "var(--ink)" },
  ".cm-completionDetail": { color: "var(--muted)" },
  ".cm-lintRange-error": { backgroundColor: tint("refused", 18) },
  ".cm-line.lit": { backgroundColor: tint("authored", 16), boxShadow: "inset 2px 0 var(--authored)" },
});

export interface CodeOptions {
  editable: boolean;
  help: Extension;
  /** The user has changed the text, or has left it. */
  typed(): void;
  left(): void;
}

export class ScriptBox {
  readonly #view: EditorView;
  readonly #light = new Compartment();
  #lit: number | undefined;
  #marked = "";

  constructor(root: ShadowRoot, doc: string, { editable, help, typed, left }: CodeOptions) {
    const leave = (): boolean => {
      root.querySelector<HTMLElement>(".picture")!.focus({ preventScroll: true });
      return true;
    };
    const editing = [
      history(),
      indentOnInput(),
      keymap.of([
        { key: "Escape", run: leave },
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) typed();
      }),
      EditorView.domEventHandlers({ blur: left }),
    ];
    const extensions = [
      lineNumbers(),
      rhai,
      bracketMatching(),
      syntaxHighlighting(colours),
      theme,
      help,
      this.#light.of([]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Script source", tabindex: "0" }),
      editable ? editing : [EditorState.readOnly.of(true), EditorView.editable.of(false)],
    ];
    this.#view = new EditorView({ doc, extensions, root });
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** For a change made elsewhere, such as an undo of the run. */
  show(insert: string): void {
    if (insert === this.text) return;
    this.#marked = "";
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert },
      annotations: Transaction.remote.of(true),
    });
  }

  #line(number: number) {
    const { doc } = this.#view.state;
    return doc.line(clamp(number, 1, doc.lines));
  }

  mark(marks: Mark[]): void {
    const key = JSON.stringify([marks, this.text]);
    if (key === this.#marked) return;
    this.#marked = key;
    const diagnostic = ({ line, column, message, is_warning }: Mark): Diagnostic => {
      const { from, to, text } = this.#line(line);
      const start = from + clamp(column > 0 ? column - 1 : text.search(/\S/), 0, Math.max(text.length - 1, 0));
      const end = column > 0 ? (this.#view.state.wordAt(start)?.to ?? start) : to;
      return {
        from: start,
        to: clamp(end, Math.min(start + 1, to), to),
        message,
        severity: is_warning ? "warning" : "error",
      };
    };
    this.#view.dispatch(setDiagnostics(this.#view.state, marks.filter(({ line }) => line > 0).map(diagnostic)));
  }

  /** Lights a line and scrolls to it, or puts the light out. */
  light(line: number | undefined): void {
    if (line === this.#lit) return;
    this.#lit = line;
    const lit = EditorView.decorations.compute(["doc"], ({ doc }) =>
      Decoration.set(line && line <= doc.lines ? [Decoration.line({ class: "lit" }).range(doc.line(line).from)] : []),
    );
    this.#view.dispatch({ effects: this.#light.reconfigure(lit) });
    if (!line) return;
    // The box alone is scrolled, and never the page around it. It may not be in the page yet.
    const { scrollDOM } = this.#view;
    queueMicrotask(
      () => (scrollDOM.scrollTop = this.#view.lineBlockAt(this.#line(line).from).top - scrollDOM.clientHeight / 2),
    );
  }

  destroy(): void {
    this.#view.destroy();
  }
}
