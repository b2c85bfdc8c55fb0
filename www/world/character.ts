import type { CharacterStatus, DrivenWorld } from "../engine/core.js";
import * as check from "./checks.js";
import type { Held } from "./held.js";
import type { Capsule, Change, Input, Mode, Update, Vector } from "./types.js";

const STILL = [0, 0, 0];
const CHANGES = "params teleport mode velocity yaw launch xy_override z_override impulse velocity_change force".split(
  " ",
);
const LOOKS = ["yaw", "pitch"];

/** The fields that go to the core as plain numbers, which is many times quicker than JSON. */
const isUsual = (field: string): boolean =>
  field === "move" || field === "jump" || field === "look" || field === "crouch" || field === "sprint";

const angle = (path: string, value: unknown): number => (value === undefined ? NaN : check.number(path, value));

/** One character of a world, as `World.spawn` gives it. */
export class Character {
  readonly #held: Held;

  constructor(
    held: Held,
    /** The same in every world that spawns its characters in the same order. */
    readonly index: number,
    readonly name: string,
  ) {
    this.#held = held;
  }

  get #inner(): DrivenWorld {
    const { inner, handles } = this.#held.now;
    if (handles[this.index] !== this)
      throw new Error(
        `The character ${this.name} has been removed, or was spawned after the snapshot that was restored.`,
      );
    return inner;
  }

  get #status(): CharacterStatus {
    return this.#inner.status(this.index);
  }

  /** The capsule's centre. */
  get position(): Vector {
    const [inner, { index }] = [this.#inner, this];
    return [inner.position(index, 0), inner.position(index, 1), inner.position(index, 2)];
  }

  get velocity(): Vector {
    const [inner, { index }] = [this.#inner, this];
    return [inner.velocity(index, 0), inner.velocity(index, 1), inner.velocity(index, 2)];
  }

  get mode(): Mode {
    return this.#status.mode;
  }

  get yaw(): number {
    return this.#status.yaw;
  }

  get crouched(): boolean {
    return this.#status.crouched;
  }

  get capsule(): Capsule {
    const { radius, half_height } = this.#status;
    return { radius, half_height };
  }

  /** Where to draw it. A client smooths other players, so this lags their capsules. */
  get mesh_position(): Vector {
    return this.#status.mesh_position;
  }

  get mesh_yaw(): number {
    return this.#status.mesh_yaw;
  }

  /** How many corrections its own client has applied. */
  get corrections(): number {
    return this.#status.corrections;
  }

  /** Its updates in the latest frame. It needs `load({ trace: true })`. */
  get trace(): Update[] {
    if (!this.#held.traces) throw new Error("This world keeps no trace. Take World from: await load({ trace: true }).");
    return (this.#inner as DrivenWorld & { trace(character: number): Update[] }).trace(this.index);
  }

  /** Gives the input for the ticks of a server or a client, until it is given again. */
  steer(input: Input): void {
    const inner = this.#inner;
    const { move = STILL, look, jump, crouch, sprint } = check.object("input", input);
    check.vector("input.move", move);
    if (look !== undefined) check.only("input.look", look, LOOKS);
    const [yaw, pitch] = [angle("input.look.yaw", look?.yaw), angle("input.look.pitch", look?.pitch)];
    const buttons =
      +check.flag("input.jump", jump) +
      2 * +check.flag("input.crouch", crouch) +
      4 * +check.flag("input.sprint", sprint);
    for (const field in input) {
      if (isUsual(field)) continue;
      check.asJson("input", { at: 0, ...input }, (json) => inner.press(this.index, json));
      break;
    }
    inner.steer(this.index, move[0]!, move[1]!, move[2]!, buttons, yaw, pitch);
  }

  /** Moves it for `dt` seconds. The world's time goes on by a frame when a character moves that has moved in this one. */
  move(input: Input, dt: number): void {
    const [held, inner] = [this.#held, this.#inner];
    if (held.now.peer)
      throw new Error(
        `This world is a ${held.now.peer}. Call steer(input), and then tick(dt) on the ${held.now.peer}.`,
      );
    check.seconds(dt);
    this.steer(input);
    if (dt === 0) return;
    if (!held.records) return inner.advance(this.index, dt);
    const before = inner.frame();
    inner.advance(this.index, dt);
    const [frame, { move = STILL, jump = false, crouch = false, sprint = false }] = [inner.frame() - 1, input];
    if (frame === before) held.record({ type: "frame", dt }, frame);
    held.record(
      { type: "key", character: this.index, fields: { ...input, at: undefined, move, jump, crouch, sprint } },
      frame,
    );
  }

  /** Does what a scenario's event would: teleports it, launches it, or changes its settings. */
  apply(change: Change): void {
    const inner = this.#inner;
    check.asJson("change", { at: 0, ...check.only("change", change, CHANGES) }, (json) =>
      inner.apply(this.index, json),
    );
    this.#held.record({ type: "event", character: this.index, fields: { ...change } });
  }

  /** Takes it out of its world. */
  remove(): void {
    this.#inner.removeCharacter(this.index);
    this.#held.now.handles[this.index] = undefined;
    this.#held.record({ type: "remove", character: this.index });
  }
}
