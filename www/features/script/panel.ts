// The Script tab.
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { ScriptSpec } from "../../engine/large-module.js";
import type { Run } from "../../state/run.js";
import { NETWORK } from "../../state/views.js";
import type { App } from "../app.js";
import { presetList } from "../level/presets.js";
import { toggleNetwork } from "../network/controls.js";
import { type Panel, scrollToTop } from "../panel.js";
import { AbilityCheck } from "./check.js";
import { openCpp } from "./cpp.js";
import { Declarations } from "./declarations.js";
import { ScriptEditor } from "./editor.js";

/** From the simplest on. */
const RECIPES = [
  "sprint",
  "dash",
  "slide",
  "prone",
  "jump-pad",
  "coyote-time",
  "air-strafe",
  "mantle",
  "wall-run",
  "grapple",
].map((name) => `recipe-${name}`);

/** The least that does something, with one of each kind of declaration. */
const STARTER: ScriptSpec = {
  inputs: { ability: { key: "KeyQ" } },
  state: { cooldown: { initial: 0 } },
  tuning: { strength: { value: 900, min: 0, max: 2000, unit: "cm/s" } },
  source: [
    "// Runs in every move. Type `this.` to see what it can do,",
    "// or `fn ` on a new line to see the other hooks.",
    "fn before_movement(dt) {",
    "  this.state.cooldown = max(0, this.state.cooldown - dt);",
    "  if this.input.ability && this.state.cooldown == 0 {",
    "    let push = this.forward * this.tuning.strength;",
    "    this.launch(push + vec(0, 0, 300));",
    "    this.state.cooldown = 1;",
    "  }",
    "}",
    "",
  ],
};

/** A recipe's description says how to play it. */
function about({ info: { name, description } }: Run): TemplateResult | typeof nothing {
  return description ? html`<p class="about"><b>${name}</b> ${description}</p>` : nothing;
}

export class ScriptPanel implements Panel {
  readonly #check: AbilityCheck;

  static async load(app: App): Promise<ScriptPanel> {
    return new ScriptPanel(app, await ScriptEditor.load(app));
  }

  private constructor(
    readonly app: App,
    readonly editor: ScriptEditor,
  ) {
    this.#check = new AbilityCheck(app, editor.tools);
  }

  #start(run: Run): TemplateResult {
    return html`
      <p class="lead">Write your own movement</p>
      <p>A script overrides the functions that you would override in Unreal, and goes through prediction as they do.</p>
      <button class="plain primary" @click=${() => this.editor.change("", () => STARTER)}>Start a script in this level</button>
      <h3>Or open a recipe</h3>
      ${presetList(this.app, run, RECIPES)}`;
  }

  #addLag(): void {
    this.app.views.setOverlay(NETWORK, false);
    toggleNetwork(this.app);
    this.app.playback.setPlaying(true);
  }

  #remove(): void {
    this.editor.change("", () => undefined);
    if (!this.app.runs.current?.script) this.app.changes.offerUndo("The script is removed.");
  }

  render(run: Run, line?: string): TemplateResult {
    if (!run.script) return this.#start(run);
    const isBroken = run.scripting.scriptDraft() !== undefined;
    // A recipe is chosen at the foot of the tab, and read from its head.
    return html`${keyed(
      run,
      html`<div class="script stack" ${ref(scrollToTop)}>
      ${about(run)} ${this.editor.render(run, true, line)}
      <div class="row">
        ${run.networked ? nothing : html`<button class="plain" ?disabled=${isBroken} title="Play it on a server with two lagged clients" @click=${() => this.#addLag()}>Play with lag</button>`}
        <button class="plain" ?disabled=${isBroken} @click=${() => this.#check.start(run)}>Check my ability</button>
        <button class="plain" ?disabled=${isBroken} @click=${() => openCpp(this.app)}>Copy as C++</button>
      </div>
      ${this.#check.render(run)} ${new Declarations(this.editor, run).render()}
      <details class="group"><summary>Recipes</summary>${presetList(this.app, run, RECIPES)}</details>
      <div class="row"><button class="plain" @click=${() => this.#remove()}>Remove the script</button></div>
    </div>`,
    )}`;
  }
}
