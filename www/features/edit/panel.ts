import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import type { Layer } from "../../overlays/overlay.js";
import type { App } from "../app.js";
import type { Run } from "../../state/run.js";
import { choice } from "../../ui/fields.js";
import { loadTools } from "../../engine/large-module.js";
import { capitalised } from "../../lib/text.js";
import css from "./edit.css?inline";
import { Editor, nameOf, type Piece, SNAPS, type Tool } from "./editor.js";
import { Expectations } from "./expectations.js";
import { inspector } from "./inspector.js";
import { reading } from "./tape.js";
import { Viewport } from "./viewport.js";

/** Outlines on a 24-pixel grid. */
const PIECES: Record<Piece, string> = {
  box: "M4 9l8-4 8 4v7l-8 4-8-4zm0 0 8 4 8-4m-8 4v7",
  ramp: "M3 18h18V6z",
  stairs: "M3 19v-4h6v-5h6V5h6v14z",
  sphere: "M4 12a8 8 0 1 0 16 0 8 8 0 0 0-16 0c2 4 14 4 16 0",
  cylinder: "M5 7c0-3.5 14-3.5 14 0S5 10.5 5 7v10c0 3.5 14 3.5 14 0V7",
  capsule: "M8 8a4 4 0 0 1 8 0v8a4 4 0 0 1-8 0zc1 2 7 2 8 0M8 16c1 2 7 2 8 0",
  water: "M3 9q3-4 6 0t6 0 6 0M3 16q3-4 6 0t6 0 6 0",
  platform: "M3 16h18v4H3zm9-3V4M9 7l3-3 3 3",
  character: "M7.5 7.5a4.5 4.5 0 0 1 9 0v9a4.5 4.5 0 0 1-9 0z",
};

/** W, E and F, which Unreal's editor uses, drive the character here. */
const TOOL_KEYS: Record<Tool, string> = { move: "G", turn: "R", size: "T", measure: "M" };

/** The Edit tab. The editor has the pointer and its keys for as long as the tab is on show. */
export class EditPanel {
  readonly #viewport: Viewport;
  readonly #expectations: Expectations;
  #element: Element | undefined;

  static async load(app: App): Promise<EditPanel> {
    const [tools] = await Promise.all([loadTools(), app.runs.useTools()]);
    app.styles.add(css);
    return new EditPanel(new Editor(app, tools));
  }

  constructor(readonly editor: Editor) {
    this.#viewport = new Viewport(editor);
    this.#expectations = new Expectations(editor);
  }

  /** Lit does not tell when another tab takes this one's place, so each frame looks for itself. */
  readonly #layer: Layer = {
    draw: (sketch, scene, lens) =>
      this.#element?.isConnected ? this.#viewport.draw(sketch, scene, lens) : this.#leave(),
  };

  readonly #mount = (element?: Element): void => {
    if (!element) return;
    const { app } = this.editor;
    this.#element = element;
    app.layers.add(this.#layer);
    app.driver.useTool(this.#viewport);
    addEventListener("keydown", this.#onKey, true);
  };

  #leave(): void {
    const { app } = this.editor;
    this.#viewport.release(true);
    app.layers.delete(this.#layer);
    if (app.driver.tool === this.#viewport) app.driver.useTool(undefined);
    removeEventListener("keydown", this.#onKey, true);
  }

  #actionFor(
    { code, key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent,
    inNumber: boolean,
  ): (() => void) | undefined {
    const { editor } = this;
    if (altKey) return undefined;
    if (ctrlKey || metaKey) {
      // Elsewhere the page has the undo keys. A number's own undo would change nothing in the level.
      const history: Record<string, () => void> = inNumber
        ? {
            z: () => (shiftKey ? editor.app.changes.redo() : editor.app.changes.undo()),
            y: () => editor.app.changes.redo(),
          }
        : {};
      return key.toLowerCase() === "d" ? () => editor.duplicate() : history[key.toLowerCase()];
    }
    if (inNumber) return undefined;
    const tool = (Object.keys(TOOL_KEYS) as Tool[]).find((each) => code === `Key${TOOL_KEYS[each]}`);
    if (tool) return () => editor.setTool(tool);
    const leave = () =>
      editor.tool === "measure"
        ? editor.setTool(editor.tape.length > 0 ? "measure" : "move")
        : editor.select(undefined);
    return {
      Delete: () => editor.delete(),
      Backspace: () => editor.delete(),
      KeyV: () => editor.showSelected(),
      Escape: leave,
    }[code];
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    if (!this.#element?.isConnected || this.editor.app.dialogs.current) return;
    if (this.#viewport.drag) {
      // Nothing else may change the run under a drag.
      event.stopPropagation();
      event.preventDefault();
      if (event.code === "Escape") this.#viewport.release(false);
      return;
    }
    const [focused] = event.composedPath();
    const within = (selector: string) => focused instanceof Element && focused.matches(selector);
    const action = within("input[type=text], select, textarea")
      ? undefined
      : this.#actionFor(event, within("input[type=number]"));
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  };

  #openJson(): void {
    const { editor } = this;
    import("./json.js").then(
      ({ JsonDialog }) => JsonDialog.open(editor),
      () => {
        editor.app.notices.refuse("The JSON editor could not be fetched. Check the connection, then try again.");
        editor.app.changed();
      },
    );
  }

  #history(run: Run): TemplateResult {
    const { app } = this.editor;
    const button = (name: string, label: string | undefined, keys: string, action: () => void) =>
      html`<button class="plain" ?disabled=${!label} title=${label ? `${name}: ${label} (${keys})` : nothing} @click=${action}>${name}</button>`;
    return html`<div class="row">
      ${button("Undo", run.info.undo, "Ctrl+Z", () => app.changes.undo())}
      ${button("Redo", run.info.redo, "Ctrl+Shift+Z", () => app.changes.redo())}
      <button class="plain last" @click=${() => this.#openJson()}>Edit JSON…</button>
    </div>`;
  }

  #tools(): TemplateResult {
    const { editor } = this;
    const snaps = SNAPS.map(({ length, angle }, index) => (index === 0 ? "No snap" : `${length} cm, ${angle}°`));
    const setSnap = (index: number) => (editor.snap = SNAPS[index]!);
    return html`<div class="row spread">
      <div class="segments" role="group" aria-label="Tool">${(Object.entries(TOOL_KEYS) as [Tool, string][]).map(
        ([tool, key]) => html`
        <button aria-pressed=${editor.tool === tool} title="${capitalised(tool)} (${key})" @click=${() => editor.setTool(tool)}>${capitalised(tool)}</button>`,
      )}
      </div>
      <span title="Snapping. Hold Alt to drag freely.">${choice("Snapping", snaps, SNAPS.indexOf(editor.snap), setSnap)}</span>
    </div>`;
  }

  #tape(): TemplateResult {
    const [from, to] = this.editor.tape;
    if (!from || !to)
      return html`<p class="aside">Click ${from ? "a second point" : "two points"} in the level. The tape catches on corners and edges.</p>`;
    return html`<dl class="tape" aria-live="polite">${Object.entries(reading(from, to)).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
  }

  #selection(): TemplateResult {
    const { editor } = this;
    const { items, selected } = editor;
    const names = () => [
      "Nothing selected",
      ...items.map((item) => (nameOf(item).startsWith(item.kind) ? nameOf(item) : `${nameOf(item)} (${item.kind})`)),
    ];
    const list = () =>
      choice("Selection", names(), selected ? items.indexOf(selected) + 1 : 0, (index) =>
        editor.select(items[index - 1]?.target),
      );
    return html`
      <div class="selection">${guard([items, selected], list)}</div>
      ${
        selected
          ? html`
        <div class="row wide">
          <button class="plain" title="Turn the camera to it (V)" @click=${() => editor.showSelected()}>Show</button>
          <button class="plain" title="Duplicate (Ctrl+D)" @click=${() => editor.duplicate()}>Duplicate</button>
          <button class="plain" title="Delete (Del)" @click=${() => editor.delete()}>Delete</button>
        </div>
        ${inspector(editor, selected)}`
          : html`<p class="aside">Click anything in the level to select it, or drag a spawn. The run is simulated again after each change.</p>`
      }`;
  }

  render(run: Run): TemplateResult {
    const { editor } = this;
    return html`<div class="editor" ${ref(this.#mount)}>
      ${this.#history(run)}
      <div class="pieces" role="group" aria-label="Add">${(Object.entries(PIECES) as [Piece, string][]).map(
        ([piece, outline]) => html`
        <button class="plain" aria-label="Add ${piece}" @click=${() => editor.add(piece)}>
          <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${outline} /></svg>${capitalised(piece)}
        </button>`,
      )}
      </div>
      ${this.#tools()} ${editor.tool === "measure" ? this.#tape() : this.#selection()} ${this.#expectations.render(run)}
    </div>`;
  }
}
