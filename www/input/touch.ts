import { type Intent, Latch } from "./latch.js";

/** The on-screen stick and jump button. They drive the followed character. */
export class Touch {
  /** Shares of full tilt, in screen directions. */
  x = 0;
  y = 0;
  readonly jump = new Latch();
  /** Switched on and off in the list of moves, since a thumb is busy with the stick. */
  crouch = false;
  sprint = false;

  /** Follows a finger that is down on `pad`. */
  tilt(event: PointerEvent, pad: Element): void {
    const { left, top, width } = pad.getBoundingClientRect();
    const radius = width / 2;
    const [x, y] = [(event.clientX - left) / radius - 1, (event.clientY - top) / radius - 1];
    const excess = Math.max(Math.hypot(x, y), 1);
    [this.x, this.y] = [x / excess, y / excess];
  }

  toggle(what: "crouch" | "sprint"): void {
    this[what] = !this[what];
  }

  centre(): void {
    this.x = this.y = 0;
  }

  read(): Intent {
    return { forward: -this.y, right: this.x, jump: this.jump.read(), crouch: this.crouch, sprint: this.sprint };
  }
}
