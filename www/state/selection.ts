import type { Focus } from "./focus.js";
import type { Runs } from "./runs.js";

/** What the user attends to: a character, a view, and perhaps one entry of the present tick. */
export class Selection {
  /** The entry that is picked, and the one under the pointer. */
  picked: Focus | undefined;
  hovered: Focus | undefined;
  /** Whether a tick's tree is shown with nothing folded. */
  everyCall = false;
  #followed = 0;
  #inspected: number | undefined;

  constructor(
    readonly runs: Readonly<Runs>,
    readonly changed: () => void,
  ) {}

  /** The character that the camera, the overlays and the panels attend to. An edit may have removed the chosen one. */
  get followed(): number {
    return Math.min(this.#followed, (this.runs.current?.info.characters.length ?? 1) - 1);
  }

  /** The view in which the followed character is played. */
  get homeView(): number {
    return this.runs.current?.info.characters[this.followed]?.owner ?? 0;
  }

  /** The view whose decisions are explained. */
  get inspectedView(): number {
    return this.#inspected !== undefined && this.#inspected < (this.runs.current?.info.views.length ?? 0)
      ? this.#inspected
      : this.homeView;
  }

  /** That, unless something has been picked in another. */
  get explainedView(): number {
    return this.picked?.move.view ?? this.inspectedView;
  }

  get focus(): Focus | undefined {
    return this.hovered ?? this.picked;
  }

  follow(character: number): void {
    if (character === this.#followed) return;
    this.#followed = character;
    this.pick(undefined);
  }

  /** Follows the first character if none has the name. */
  followNamed(name: string | null | undefined): void {
    this.follow(Math.max(this.runs.current?.info.characters.findIndex((each) => each.name === name) ?? 0, 0));
  }

  /** With none, the followed character's own view. */
  inspect(view: number | undefined): void {
    this.#inspected = view;
    this.pick(undefined);
  }

  pick(focus: Focus | undefined): void {
    this.picked = focus;
    this.changed();
  }

  showEveryCall(on: boolean): void {
    this.everyCall = on;
    this.changed();
  }

  hover(focus: Focus | undefined): void {
    this.hovered = focus;
    this.changed();
  }

  /** For when the tick changes, which is drawn anyway. */
  clearFocus(): void {
    this.picked = this.hovered = undefined;
  }
}
