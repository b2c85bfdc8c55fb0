import { type Editor, type Item, nameOf, SNAPS, sourceOf } from "./editor.js";
import type { Gesture, Step } from "./gestures.js";
import type { Handle, Pixel } from "./gizmo.js";

/**
 * Milliseconds that one step may take for the run to follow every move of the pointer, and for it to follow
 * when the pointer rests for `REST`. Past both, only the outline follows until the drag ends.
 */
const PACE = { live: 100, resting: 700 };
const REST = 150;
/** Characters of scenario that are read in about a millisecond: a guess at the first step's time. */
const READ_RATE = 10_000;

/** One drag, which is one step to undo however often the run is simulated during it. */
export class Drag {
  step: Step | undefined;
  readonly #source: string;
  #applied: string | undefined;
  #cost: number;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly editor: Editor, readonly item: Item, readonly gesture: Gesture, readonly handle: Handle | undefined) {
    const { lab } = editor;
    lab.setPlaying(false);
    // A camera that followed the character would move the level under the pointer.
    lab.camera.held = true;
    this.#source = sourceOf(lab.run!);
    this.#cost = this.#source.length / READ_RATE;
  }

  move(at: Pixel, free: boolean): void {
    this.step = this.gesture.to(at, free ? SNAPS[0]! : this.editor.snap) ?? this.step;
    clearTimeout(this.#timer);
    if (this.#cost < PACE.live) this.#apply();
    else if (this.#cost < PACE.resting) this.#timer = setTimeout(() => this.#apply(), REST);
    this.editor.lab.changed();
  }

  #apply(): void {
    const [{ editor, item }, change, began] = [this, this.step?.change, performance.now()];
    const key = change && JSON.stringify(change);
    if (key === this.#applied) return;
    const options = { source: this.#source, continues: this.#applied !== undefined };
    if (!change) this.#revert();
    else if (editor.apply(`${this.gesture.verb} ${nameOf(item)}`, { change: [item.target, change] }, options)) this.#applied = key;
    // A run that is still catching up with its tick would flicker if it were started again and again.
    this.#cost = Math.max(performance.now() - began, editor.lab.run?.goal === undefined ? 0 : PACE.live);
  }

  #revert(): void {
    const { lab } = this.editor;
    if (this.#applied === undefined) return;
    this.#applied = undefined;
    lab.undo();
    lab.run?.undo.future.pop();
  }

  end(keep: boolean): void {
    clearTimeout(this.#timer);
    if (keep) this.#apply();
    else this.#revert();
    this.editor.lab.camera.held = false;
    this.editor.lab.changed();
  }
}
