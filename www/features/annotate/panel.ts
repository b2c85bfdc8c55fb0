// Writing a run's annotations and its captioned steps.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import type { Annotation, CaptionedStep } from "../../engine/index.js";
import { capitalised, numberIn } from "../../lib/text.js";
import type { Layer } from "../../overlays/overlay.js";
import { entryOf, findEntry, isQuery } from "../../state/focus.js";
import type { Run } from "../../state/run.js";
import { toggle } from "../../ui/fields.js";
import { iconButton } from "../../ui/transport.js";
import type { App } from "../app.js";
import type { Panel } from "../panel.js";
import css from "./annotate.css?inline";
import { describe, type Kind, Pointer } from "./pointer.js";

const KINDS: Kind[] = ["label", "arrow", "dimension"];

export class AnnotatePanel implements Panel {
  readonly #pointer: Pointer;
  #element: Element | undefined;
  /** The text box that has just been added, and is to take the keys. */
  #fresh: string | undefined;

  static async load(app: App): Promise<AnnotatePanel> {
    await app.runs.useTools();
    return new AnnotatePanel(app);
  }

  constructor(readonly app: App) {
    app.styles.add(css);
    this.#pointer = new Pointer(app, (annotation) => {
      const [all] = app.runs.current!.authored;
      this.#setAnnotations(`Add ${annotation.type}`, [...all, annotation]);
      this.#fresh = `Text ${all.length + 1}`;
    });
  }

  /** Lit does not tell when something else takes this panel's place, so each frame looks for itself. */
  readonly #layer: Layer = {
    draw: (sketch, scene, lens) =>
      this.#element?.isConnected ? this.#pointer.draw(sketch, scene, lens) : this.#leave(),
  };

  readonly #mount = (element?: Element): void => {
    if (!element) return;
    this.#element = element;
    this.app.layers.add(this.#layer);
    this.app.driver.useTool(this.#pointer);
  };

  #leave(): void {
    const { layers, driver } = this.app;
    this.#pointer.begin(undefined);
    layers.delete(this.#layer);
    if (driver.tool === this.#pointer) driver.useTool(undefined);
  }

  #setAnnotations(label: string, all: Annotation[], continues = false): void {
    this.app.changes.make((run) => run.annotate(label, [all, run.authored[1]], continues));
  }

  #setSteps(label: string, all: CaptionedStep[], continues = false): void {
    this.app.changes.make((run) => run.annotate(label, [run.authored[0], all], continues));
  }

  #text(label: string, text: string, example: string, set: (text: string) => void): TemplateResult {
    const focus = (element?: Element): void => {
      if (!element || this.#fresh !== label) return;
      this.#fresh = undefined;
      setTimeout(() => (element as HTMLElement).focus());
    };
    return html`<textarea rows="1" dir="auto" maxlength="1000" aria-label=${label} placeholder=${example} .value=${live(text)} ${ref(focus)}
      @input=${(event: Event) => set((event.target as HTMLTextAreaElement).value)}></textarea>`;
  }

  #annotation(all: Annotation[], each: Annotation, index: number): TemplateResult {
    const [{ type, at, to }, number] = [each, index + 1];
    const change = (fields: Partial<Annotation>): void =>
      this.#setAnnotations(`Change ${type} ${number}`, all.with(index, { ...each, ...fields }));
    const write = (text: string): void =>
      this.#setAnnotations(`Write ${type} ${number}`, all.with(index, { ...each, text }), true);
    const tick = (field: "first_tick" | "last_tick", label: string, example: string): TemplateResult =>
      html`<input type="number" min="0" step="1" aria-label="${label} ${number}" placeholder=${example} .value=${live(String(each[field] ?? ""))}
        @change=${(event: Event) => change({ [field]: numberIn((event.target as HTMLInputElement).value) })} />`;
    return html`<li>
      <div class="row spread"><span class="aside"><b>${capitalised(type)}</b> ${to ? `from ${describe(at)} to ${describe(to)}` : `on ${describe(at)}`}</span>
        ${iconButton(`Remove ${type} ${number}`, "cross", () => this.#setAnnotations(`Remove ${type}`, all.toSpliced(index, 1)))}</div>
      ${this.#text(`Text ${number}`, each.text ?? "", type === "dimension" ? "{length} cm" : "It moves at {speed} cm/s", write)}
      <div class="row aside">Ticks ${tick("first_tick", "First tick of", "first")} to ${tick("last_tick", "Last tick of", "last")}</div>
    </li>`;
  }

  /** What `highlight` takes to pick the same entry again. */
  #highlight(run: Run): string | undefined {
    const { picked, followed, inspectedView } = this.app.selection;
    if (!picked) return undefined;
    const { event, text } = entryOf(picked);
    const names = [
      event.type,
      "purpose" in event ? event.purpose : text,
      ...picked.move.entries.filter(isQuery).keys(),
    ];
    return names.find((name) => findEntry(run, inspectedView, followed, name)?.index === picked.index)?.toString();
  }

  #view(run: Run): Omit<CaptionedStep, "caption"> {
    const { camera, selection } = this.app;
    return {
      tick: Math.min(run.shownTick, run.end),
      camera: camera.spec(selection.homeView),
      highlight: this.#highlight(run),
    };
  }

  #step(run: Run, all: CaptionedStep[], step: CaptionedStep, index: number): TemplateResult {
    const [number, earlier] = [index + 1, all[index - 1]];
    return html`<li>
      <div class="row spread"><span class="aside"><b>Step ${number}</b> at tick ${step.tick}${step.highlight ? `, showing ${step.highlight}` : ""}</span>
        ${iconButton(`Remove step ${number}`, "cross", () => this.#setSteps("Remove a step", all.toSpliced(index, 1)))}</div>
      ${this.#text(`Caption ${number}`, step.caption, "What should the reader see here?", (caption) => this.#setSteps(`Write step ${number}`, all.with(index, { ...step, caption }), true))}
      <div class="row">
        <button class="link" @click=${() => this.#setSteps("Change a step", all.with(index, { ...step, ...this.#view(run) }))}>Use this view</button>
        ${earlier ? html`<button class="link" @click=${() => this.#setSteps("Move a step", all.toSpliced(index - 1, 2, step, earlier))}>Move up</button>` : nothing}
      </div>
    </li>`;
  }

  render(run: Run): TemplateResult {
    const [[annotations, steps], pointer] = [run.authored, this.#pointer];
    const addStep = (): void => {
      this.app.playback.setPlaying(false);
      this.#setSteps("Add a step", [...steps, { caption: "", ...this.#view(run) }]);
      this.#fresh = `Caption ${steps.length + 1}`;
    };
    const prompt =
      pointer.kind === "label"
        ? "Click what it is about."
        : pointer.first
          ? "Click its other end."
          : "Click where it starts.";
    const usePlaces = (on: boolean): void => {
      pointer.toPlaces = on;
      this.app.changed();
    };
    return html`<div class="annotate" ${ref(this.#mount)}>
      <div class="segments wide" role="group" aria-label="Add">
        ${KINDS.map((kind) => html`<button aria-pressed=${pointer.kind === kind} @click=${() => pointer.begin(pointer.kind === kind ? undefined : kind)}>${capitalised(kind)}</button>`)}
      </div>
      <p class="aside" role="status">${pointer.kind ? prompt : "Choose one, and point at a shape, the capsule or a sweep’s hit. It travels in the link."}</p>
      ${toggle("Stay at the place, and follow nothing", pointer.toPlaces, usePlaces)}
      <ul aria-label="Annotations">${annotations.map((each, index) => this.#annotation(annotations, each, index))}</ul>
      ${annotations.length > 0 ? html`<p class="aside">Text may quote {speed}, {z}, {mode}, {tick}, or a setting such as {MaxStepHeight}.</p>` : nothing}
      <h3>Steps for a reader</h3>
      <ul aria-label="Steps to edit">${steps.map((step, index) => this.#step(run, steps, step, index))}</ul>
      <button class="plain" @click=${addStep}>Add this view as a step</button>
      <p class="aside">A step keeps the tick, the camera, and the line that is picked in Why.</p>
    </div>`;
  }
}
