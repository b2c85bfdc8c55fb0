import type { Camera } from "../state/camera.js";
import { type Intent, Latch } from "./latch.js";

/** Share of a stick's travel that is ignored, because worn sticks do not centre. */
const DEAD_ZONE = 0.15;
/** Degrees a second at full tilt. */
const LOOK_RATE = 160;

/** Indices on a standard pad: the bottom and right face buttons, and the left shoulder. */
const BUTTON = { jump: 0, crouch: 1, sprint: 4 };

function stick(pad: Gamepad | undefined, firstAxis: number): [number, number] {
  const [x, y] = [pad?.axes[firstAxis] ?? 0, pad?.axes[firstAxis + 1] ?? 0];
  const tilt = Math.hypot(x, y);
  if (tilt <= DEAD_ZONE) return [0, 0];
  const scale = Math.min((tilt - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / tilt;
  return [x * scale, y * scale];
}

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // The host page's permissions policy forbids gamepads, or this browser has none.
    return [];
  }
}

/** One pad for each player: the left stick moves, the right one looks, and buttons do the rest. */
export class Gamepads {
  /** Off until the element has been given the keys, or every embed on a page would move at once. */
  #enabled = false;
  #pads: Gamepad[] = [];
  readonly #jumps = [new Latch(), new Latch()];
  #wasDown: boolean[] = [];
  /** Buttons of the first pad that have gone down since the last tick. */
  readonly pressed = new Set<number>();

  enable(enabled: boolean): void {
    this.#enabled = enabled;
  }

  poll(camera: Readonly<Camera>, seconds: number): void {
    this.#pads = this.#enabled ? connected() : [];
    this.#jumps.forEach((jump, player) => jump.set(this.holds(player, BUTTON.jump)));
    const down = this.#pads[0]?.buttons.map(({ pressed }) => pressed) ?? [];
    down.forEach((isDown, button) => isDown && !this.#wasDown[button] && this.pressed.add(button));
    this.#wasDown = down;
    const [x, y] = stick(this.#pads[0], 2);
    if (x !== 0 || y !== 0) camera.rotate(x * LOOK_RATE * seconds, y * LOOK_RATE * seconds);
  }

  holds(player: number, button: number): boolean {
    return this.#pads[player]?.buttons[button]?.pressed ?? false;
  }

  read(): Intent[] {
    return this.#jumps.map((jump, player) => {
      const [x, y] = stick(this.#pads[player], 0);
      return {
        forward: -y,
        right: x,
        jump: jump.read(),
        crouch: this.holds(player, BUTTON.crouch),
        sprint: this.holds(player, BUTTON.sprint),
      };
    });
  }
}
