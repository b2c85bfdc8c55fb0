// A text box for JSON, in the page's colours.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { linter, lintGutter } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Problem } from "../../engine/large-module.js";

/** Milliseconds after the last key until the text is checked. */
const CHECK_DELAY = 250;

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--ink)" },
  { tag: tags.string, color: "var(--floor)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--move)" },
]);

const theme = EditorView.theme({
  "&": {
    height: "min(62dvh, 620px)",
    color: "var(--muted)",
    border: "1px solid var(--rule)",
    borderRadius: "6px",
    overflow: "hidden",
  },
  "&.cm-focused": { outline: "none", borderColor: "var(--muted)" },
  ".cm-scroller": { font: "12px/1.55 ui-monospace, Menlo, Consolas, monospace" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--sky)", color: "var(--muted)", border: "none" },
  ".cm-tooltip": { background: "var(--card)", color: "var(--ink)", border: "1px solid var(--rule)" },
  ".cm-lintRange-error": { backgroundColor: "color-mix(in srgb, var(--refused) 18%, transparent)" },
});

export class CodeBox {
  readonly #view: EditorView;

  /** `parent` must be in the shadow tree already, since the styles go there. */
  constructor(parent: Element, doc: string, on: { check(): Promise<Problem | undefined>; submit(): void }) {
    const marks = async () =>
      [await on.check()].flatMap((problem) => (problem ? [{ ...problem, severity: "error" as const }] : []));
    const submit = () => {
      on.submit();
      return true;
    };
    const extensions = [
      lineNumbers(),
      history(),
      json(),
      bracketMatching(),
      indentOnInput(),
      syntaxHighlighting(colours),
      theme,
      EditorView.lineWrapping,
      linter(marks, { delay: CHECK_DELAY }),
      lintGutter(),
      keymap.of([{ key: "Mod-Enter", run: submit }, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Scenario JSON" }),
    ];
    this.#view = new EditorView({ doc, extensions, parent, root: parent.getRootNode() as ShadowRoot });
    this.#view.focus();
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** It is an ordinary change, so it can be undone. */
  replace(insert: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  goTo(place: number): void {
    const anchor = Math.min(place, this.#view.state.doc.length);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }
}
