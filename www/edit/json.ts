// The scenario's text, edited in place.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { linter, lintGutter } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Problem } from "../../build/wasm/tools.js";
import { bake } from "../engine.js";
import { messageOf } from "../lab/lab.js";
import type { Origin } from "../lab/run.js";
import { runJob } from "../tools/job.js";
import { openDialog } from "../ui/dialog.js";
import { type Editor, sourceOf } from "./editor.js";

/** Characters. A longer text is checked in a worker, so that typing is not held up. */
const LONG_TEXT = 200_000;
/** Milliseconds after the last key until the text is checked. */
const CHECK_DELAY = 250;

/** Text that was closed without being applied, and the scenario that it began as. */
const unapplied = new WeakMap<Origin, { text: string; base: string }>();

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--ink)" },
  { tag: tags.string, color: "var(--floor)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--move)" },
]);

const theme = EditorView.theme({
  "&": { height: "min(62dvh, 620px)", color: "var(--muted)", border: "1px solid var(--rule)", borderRadius: "6px", overflow: "hidden" },
  "&.cm-focused": { outline: "none", borderColor: "var(--muted)" },
  ".cm-scroller": { font: "12px/1.55 ui-monospace, Menlo, Consolas, monospace" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--sky)", color: "var(--muted)", border: "none" },
  ".cm-tooltip": { background: "var(--card)", color: "var(--ink)", border: "1px solid var(--rule)" },
  ".cm-lintRange-error": { backgroundColor: "color-mix(in srgb, var(--refused) 18%, transparent)" },
});

export function openJson(editor: Editor): void {
  const { lab, tools } = editor;
  if (!lab.run) return;
  const [{ origin }, current] = [lab.run, sourceOf(lab.run)];
  let draft = unapplied.get(origin);
  let problem: Problem | undefined;
  let view: EditorView | undefined;
  let checking: AbortController | undefined;
  const text = () => view?.state.doc.toString() ?? draft?.text ?? current;
  // CodeMirror makes every line end alike.
  const untouched = current.replaceAll(/\r\n?/g, "\n");

  const check = async (source: string): Promise<Problem | undefined> => {
    checking?.abort();
    const { signal } = (checking = new AbortController());
    return source.length > LONG_TEXT ? runJob("problemIn", [source], { signal }) : tools.problemIn(source);
  };
  const lint = linter(async () => {
    // Only a newer check, or closing, cuts one short.
    problem = await check(text()).catch(() => undefined);
    lab.changed();
    return problem ? [{ ...problem, severity: "error" as const }] : [];
  }, { delay: CHECK_DELAY });

  const goToProblem = () => {
    const anchor = Math.min(problem?.from ?? 0, view?.state.doc.length ?? 0);
    view?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view?.focus();
  };

  const apply = async () => {
    const source = text();
    if (source === untouched) return dialog.close();
    try {
      const baked = await bake(source);
      if (lab.dialog !== dialog || text() !== source) return;
      lab.revise(baked, "Edit JSON");
      dialog.close();
      unapplied.delete(origin);
    } catch (error) {
      problem = tools.problemIn(source) ?? { message: messageOf(error), from: 0, to: 0 };
      goToProblem();
      lab.changed();
    }
  };

  /** It is an ordinary change to the text, so it can be undone. */
  const revert = () => {
    view?.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: current } });
    draft = undefined;
    lab.changed();
  };

  const extensions = [
    lineNumbers(), history(), json(), bracketMatching(), indentOnInput(), syntaxHighlighting(colours), theme, lint, lintGutter(),
    keymap.of([{ key: "Mod-Enter", run: () => (void apply(), true) }, ...defaultKeymap, ...historyKeymap]),
    EditorView.contentAttributes.of({ "aria-label": "Scenario JSON" }),
  ];
  // Lit calls this before the element is in the shadow tree, where the styles have to go.
  const mount = (parent?: Element) => queueMicrotask(() => {
    if (!parent?.isConnected || view) return;
    view = new EditorView({ doc: text(), extensions, parent, root: parent.getRootNode() as ShadowRoot });
    view.focus();
  });

  const dialog = openDialog(lab, {
    title: "Scenario JSON",
    wide: true,
    render: () => html`
      ${draft ? html`<p class="warning">This is the text that you left unapplied.
        ${draft.base === current ? nothing : "The scenario has changed since, and applying it would replace those changes."}</p>` : nothing}
      <div ${ref(mount)}></div>
      <div class="json-foot">
        <p role="status">${problem
          ? html`<button class="tone-refused" title="Go there" @click=${goToProblem}>${problem.message}</button>`
          : html`<span class="aside">Nothing changes until you apply it, and closing keeps your text.</span>`}</p>
        <button class="plain" @click=${revert}>Revert</button>
        <button class="plain primary" title="Apply (Ctrl+Enter)" @click=${apply}>Apply</button>
      </div>`,
    onClose() {
      if (text() === untouched || text() === current) unapplied.delete(origin);
      else unapplied.set(origin, { text: text(), base: draft?.base ?? current });
      checking?.abort();
      view?.destroy();
    },
  });
}
