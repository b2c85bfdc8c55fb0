import { type Editor, type Item, nameOf, SNAPS } from "./editor.js";
import type { Gesture, Step } from "./gestures.js";
import type { Handle, Pixel } from "./gizmo.js";

/**
 * Milliseconds that one step may take for the run to follow every move of the pointer, and for it to follow
 * when the pointer rests for `REST`. Past both, only the outline follows until the drag ends.
 */
const PACE = { live: 100, resting: 700 };
const REST = 150;
/** Triangles that are built and drawn in about a millisecond: a guess at the first step's time. */
const BUILD_RATE = 500;

/** One drag, which is one step to undo however often the run is simulated during it. */
export class Drag {
  step: Step | undefined;
  #applied: string | undefined;
  #cost: number;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly editor: Editor,
    readonly item: Item,
    readonly gesture: Gesture,
    readonly handle: Handle | undefined,
  ) {
    const { app } = editor;
    app.playback.setPlaying(false);
    // A camera that followed the character would move the level under the pointer.
    app.camera.hold(true);
    this.#cost = app.runs.current!.shapes.reduce((sum, { indices }) => sum + indices.length / 3, 0) / BUILD_RATE;
  }

  move(at: Pixel, free: boolean): void {
    this.step = this.gesture.to(at, free ? SNAPS[0]! : this.editor.snap) ?? this.step;
    clearTimeout(this.#timer);
    if (this.#cost < PACE.live) this.#apply();
    else if (this.#cost < PACE.resting) this.#timer = setTimeout(() => this.#apply(), REST);
    this.editor.app.changed();
  }

  #apply(): void {
    const [{ editor, item }, change, began] = [this, this.step?.change, performance.now()];
    const key = change && JSON.stringify(change);
    if (key === this.#applied) return;
    if (!change) this.#revert();
    else if (
      editor.apply(
        `${this.gesture.verb} ${nameOf(item)}`,
        { change: [item.target, change] },
        this.#applied !== undefined,
      )
    )
      this.#applied = key;
    // A run that is still catching up with its tick would flicker if it were started again and again.
    this.#cost = Math.max(performance.now() - began, editor.app.runs.current?.goal === undefined ? 0 : PACE.live);
  }

  #revert(): void {
    const { app } = this.editor;
    if (this.#applied === undefined) return;
    this.#applied = undefined;
    app.changes.make((run) => run.cancelStep());
  }

  end(keep: boolean): void {
    clearTimeout(this.#timer);
    if (keep) this.#apply();
    else this.#revert();
    this.editor.app.camera.hold(false);
    this.editor.app.changed();
  }
}
