// What any run with a script has, editor or not: its keys, buttons and variables, and word of an error that stops it.
import { html, nothing, type TemplateResult } from "lit";
import type { CustomInput } from "../../engine/index.js";
import { Latch } from "../../input/latch.js";
import type { Run } from "../../state/run.js";
import type { App } from "../app.js";
import { type Binding, bindingsOf, keyText, titleOf } from "./bindings.js";
import controlsCss from "./controls.css?inline";
import { lineLink } from "../why/line-link.js";
import { variablesCard } from "./variables.js";

/** Indices on a standard pad, in the order of the inputs: the right shoulder, the triggers, and the sticks' clicks. */
const PAD_BUTTONS = [5, 7, 6, 10, 11];

export class ScriptControls {
  #bindings: (Binding & { touch: Latch })[] = [];
  #declared = "";
  readonly variables = variablesCard;

  constructor(readonly app: App) {
    app.styles.add(controlsCss);
    app.driver.readCustom = () => this.#read();
    app.runs.opened.listen(() => this.#bind());
    app.runs.revised.listen(() => this.#bind());
    app.playback.afterTick.listen((run) => {
      if (run.script && run.scripting.scriptStop()?.tick === run.tick + 1) app.playback.setPlaying(false);
    });
    this.#bind();
  }

  #bind(): void {
    const [wanted, { claimed }] = [bindingsOf(this.app.runs.current?.script), this.app.driver.keyboard];
    // A key that is held stays held while a slider runs the input again.
    if (JSON.stringify(wanted) === this.#declared) return;
    this.#declared = JSON.stringify(wanted);
    this.#bindings = wanted.map((binding) => Object.assign(binding, { touch: new Latch() }));
    claimed.clear();
    for (const { code } of wanted) if (code) claimed.set(code, new Latch());
  }

  #read(): CustomInput {
    const { keyboard, gamepads } = this.app.driver;
    // Two inputs may share a key, and a latch is read once.
    const down = new Set([...keyboard.claimed].filter(([, latch]) => latch.read()).map(([code]) => code));
    const held = new Map<string, boolean | number>();
    this.#bindings.forEach(({ name, value, code, touch }, index) => {
      if (touch.read() || down.has(code ?? "") || gamepads.holds(0, PAD_BUTTONS[index] ?? -1))
        held.set(name, held.has(name) ? 0 : value);
    });
    return Object.fromEntries(held);
  }

  hint(): TemplateResult {
    return html`${this.#bindings.map((binding) =>
      binding.code
        ? html` <span class="gap"></span> <span class="script-key"><kbd>${keyText(binding.code)}</kbd> ${titleOf(binding)}</span>`
        : nothing,
    )}`;
  }

  buttons(): TemplateResult {
    const press = (event: PointerEvent, touch: Latch): void => {
      (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
      touch.set(true);
      this.app.playback.setPlaying(true);
    };
    return html`<div class="script-buttons">${this.#bindings.map(
      (binding) => html`<button class="jump solid" @pointerdown=${(event: PointerEvent) => press(event, binding.touch)}
        @lostpointercapture=${() => binding.touch.set(false)}>${titleOf(binding)}</button>`,
    )}</div>`;
  }

  stopNotice(run: Run): TemplateResult | typeof nothing {
    const stop = run.script && run.scripting.scriptStop();
    if (!stop) return nothing;
    return html`<div class="notice script-stop card solid"><p role="alert">
      The script stops at tick ${stop.tick}, in ${stop.hook}: ${stop.message} The recording is kept.
      ${stop.line ? lineLink(this.app, stop.line) : nothing}
    </p></div>`;
  }
}
