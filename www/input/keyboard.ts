import { type Intent, Latch } from "./latch.js";

/** By physical position, so the first set is ZQSD on a French keyboard. */
const PLAYERS = [
  { forward: "KeyW", back: "KeyS", left: "KeyA", right: "KeyD", jump: "Space", crouch: "KeyC", sprint: "ShiftLeft" },
  {
    forward: "ArrowUp",
    back: "ArrowDown",
    left: "ArrowLeft",
    right: "ArrowRight",
    jump: "Enter",
    crouch: "Slash",
    sprint: "ShiftRight",
  },
];

/** These keep their use even if a script's input has them too. They take over from the tick that is paused at. */
export const BASIC_KEYS = new Set(["KeyW", "KeyA", "KeyS", "KeyD", "Space"]);

/** Whether the focused control has its own use for this key. */
export function belongsToControl(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  const target = event.composedPath()[0];
  if (!(target instanceof HTMLElement)) return false;
  if (event.composedPath().some((node) => node instanceof HTMLDialogElement)) return true;
  const arrow = event.code.startsWith("Arrow");
  if (target.matches("input[type=range]")) return arrow;
  if (target.matches("input[type=number], select"))
    return !/^Key[WASD]$/.test(event.code) && (event.code !== "Space" || target.matches("select"));
  if (target.matches("button, summary, a, input[type=checkbox]")) {
    return event.code === "Space" || event.code === "Enter" || (arrow && target.role === "tab");
  }
  return target.matches("input, textarea") || target.isContentEditable;
}

export class Keyboard {
  readonly #keys = new Map(PLAYERS.flatMap((keys) => Object.values(keys)).map((code) => [code, new Latch()]));

  /** The keys of a script's inputs. */
  readonly claimed = new Map<string, Latch>();

  /** Returns whether this is a movement key. */
  set(code: string, down: boolean): boolean {
    const claim = this.claimed.get(code);
    claim?.set(down);
    this.#keys.get(code)?.set(down && (!claim || BASIC_KEYS.has(code)));
    return this.#keys.has(code) || claim !== undefined;
  }

  /** For when focus is lost, since the key-up will then go elsewhere. */
  releaseAll(): void {
    for (const key of [...this.#keys.values(), ...this.claimed.values()]) key.set(false);
  }

  read(): Intent[] {
    const held = (code: string) => Number(this.#keys.get(code)!.read());
    return PLAYERS.map((keys) => ({
      forward: held(keys.forward) - held(keys.back),
      right: held(keys.right) - held(keys.left),
      jump: held(keys.jump) > 0,
      crouch: held(keys.crouch) > 0,
      sprint: held(keys.sprint) > 0,
    }));
  }
}
