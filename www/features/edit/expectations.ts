import { html, nothing, type TemplateResult } from "lit";
import type { Verdict } from "../../engine/large-module.js";
import type { Run } from "../../state/run.js";
import { iconButton } from "../../ui/transport.js";
import type { Editor } from "./editor.js";
import { numberCell } from "./inspector.js";

const ASPECTS = ["Position", "Velocity", "Mode", "Mesh"] as const;

/** Lists the scenario's expectations, and adds one from the frame on show. */
export class Expectations {
  readonly #wanted = new Set<(typeof ASPECTS)[number]>(["Position", "Mode"]);
  #tolerance = 5;
  /** Centimetres: twice what a default character runs in a 60 Hz frame. */
  #largestMove = 20;
  /** Shown while the new ones are worked out, so that the list does not jump during a drag. */
  #last: Verdict[] = [];

  constructor(readonly editor: Editor) {}

  /** With `largest_move`, it is about every frame so far, and not the ticked aspects of this one. */
  #add(largest_move?: number): void {
    const { app } = this.editor;
    app.playback.setPlaying(false);
    app.runs.attempt((run) => {
      run.catchUp();
      const { time, view, character, position, velocity, mode, yaw, mesh_position, mesh_yaw } =
        run.frames()[app.selection.homeView * run.info.characters.length + app.selection.followed]!;
      const only = <T>(aspect: (typeof ASPECTS)[number], value: T) =>
        largest_move === undefined && this.#wanted.has(aspect) ? value : undefined;
      const seen = {
        position: only("Position", position),
        velocity: only("Velocity", velocity),
        mode: only("Mode", mode),
        mesh_position: only("Mesh", mesh_position ?? position),
        mesh_yaw: only("Mesh", mesh_yaw ?? yaw),
        largest_move,
      };
      this.editor.apply("Add an expectation", {
        expect: { time, view, character, tolerance: this.#tolerance, ...seen },
      });
    });
  }

  render(run: Run): TemplateResult {
    const { editor } = this;
    const fresh = editor.app.runs.verdicts(run);
    this.#last = fresh ?? (this.#last.length === run.info.expectations ? this.#last : []);
    const flip = (aspect: (typeof ASPECTS)[number]) => {
      if (!this.#wanted.delete(aspect)) this.#wanted.add(aspect);
      editor.app.changed();
    };
    const setTolerance = (value: number) => {
      this.#tolerance = Math.abs(value);
      editor.app.changed();
    };
    const setLargestMove = (value: number) => {
      this.#largestMove = Math.abs(value);
      editor.app.changed();
    };
    return html`
      <h3>Expectations</h3>
      <div class="row aspects" role="group" aria-label="What to expect">
        ${ASPECTS.map((aspect) => html`<label><input type="checkbox" .checked=${this.#wanted.has(aspect)} @change=${() => flip(aspect)} />${aspect}</label>`)}
      </div>
      <div class="row aspects">
        <button class="plain" ?disabled=${this.#wanted.size === 0} @click=${() => this.#add()}>Expect this frame</button>
        ${numberCell("Tolerance in cm, cm/s and degrees", "±", this.#tolerance, setTolerance)}
      </div>
      <div class="row aspects">
        <button class="plain" title="Neither the capsule nor the mesh goes farther in one frame, up to this one" @click=${() => this.#add(this.#largestMove)}>Expect no larger move so far</button>
        ${numberCell("Largest move in one frame, in cm", "≤", this.#largestMove, setLargestMove)}
      </div>
      ${run.info.expectations === 0 ? html`<p class="aside">An expectation makes the scenario a test, for <code>sweeplab run</code>.</p>` : nothing}
      <ul class="expectations" aria-label="Expectations" aria-busy=${!fresh}>${this.#last.map(
        ({ expected, failure }, index) => html`
        <li class="tone-${failure ? "refused" : "floor"}">
          <p><b>${failure ? "Fails" : "Holds"}</b> ${expected}${failure ? html`<span class="aside">${failure}</span>` : nothing}</p>
          ${iconButton(`Remove expectation ${index + 1}`, "cross", () => editor.apply("Remove an expectation", { remove_expectation: index }))}
        </li>`,
      )}</ul>`;
  }
}
