import type { Camera } from "../render/camera.js";
import { type Intent, Latch } from "./latch.js";

/** Share of a stick's travel that is ignored, because worn sticks do not centre. */
const DEAD_ZONE = 0.15;
/** Degrees a second at full tilt. */
const LOOK_RATE = 160;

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

/** One pad for each player: the left stick moves, the right one looks, the bottom button jumps. */
export class Gamepads {
  /** Off until the element has been given the keys, or every embed on a page would move at once. */
  enabled = false;
  #pads: Gamepad[] = [];
  readonly #jumps = [new Latch(), new Latch()];

  poll(camera: Camera, seconds: number): void {
    this.#pads = this.enabled ? connected() : [];
    this.#jumps.forEach((jump, player) => jump.set(this.#pads[player]?.buttons[0]?.pressed ?? false));
    const [x, y] = stick(this.#pads[0], 2);
    if (x !== 0 || y !== 0) camera.rotate(x * LOOK_RATE * seconds, y * LOOK_RATE * seconds);
  }

  read(): Intent[] {
    return this.#jumps.map((jump, player) => {
      const [x, y] = stick(this.#pads[player], 0);
      return { forward: -y, right: x, jump: jump.read() };
    });
  }
}
