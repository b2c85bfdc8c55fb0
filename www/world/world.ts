import { draftOf, type Module } from "../engine/draft.js";
import { stringify } from "../engine/json.js";
import { Character } from "./character.js";
import * as check from "./checks.js";
import { type Contents, copyOf, Held, heldBy } from "./held.js";
import { scenarioOf } from "./recording.js";
import type {
  Capsule,
  Hit,
  Level,
  Placement,
  QueryOptions,
  Shape,
  Snapshot,
  Spawn,
  Trigger,
  Vector,
  VectorLike,
  WorldOptions,
} from "./types.js";

const RAY: Capsule = { radius: 0, half_height: 0 };

/** What each snapshot holds, and whose it is. */
const snapshots = new WeakMap<Snapshot, { of: Held; contents: Contents }>();

/** The wasm module behind each class that `worldOn` has made. */
const backing = new WeakMap<object, { module: Module; traces: boolean }>();

/** A level with characters in it, which a program moves call by call. It gives the same bits as a scenario. */
export class World {
  readonly #held: Held;
  /** JSON of the level, the rules and the clips, if it records. */
  readonly #setup: string | undefined;

  /** Throws an Error with the path of whatever is not acceptable. */
  constructor(level: Level, options: WorldOptions = {}) {
    const { record = false, ...rest } = check.only("options", options, ["rules", "root_motion", "record"]);
    const [setup, { module, traces }] = [{ ...rest, level: check.object("level", level) }, backingOf(new.target)];
    // A scenario needs a character, which the world then leaves out.
    const blank = { version: 1, duration: 0, characters: [{ name: "a", position: [0, 0, 0] }] };
    const draft = draftOf({ ...blank, ...setup }, module, "World");
    this.#held = new Held(
      check.refusing("", () => new module.DrivenWorld(draft, traces)),
      record,
      traces,
    );
    this.#setup = record ? stringify(setup) : undefined;
    heldBy.set(this, this.#held);
  }

  /** Seconds, at which shapes with a `motion` are posed. */
  get time(): number {
    return this.#held.now.inner.time();
  }

  /** Those that have not been removed. */
  get characters(): Character[] {
    return this.#held.now.handles.filter((handle) => handle instanceof Character);
  }

  /** Adds a character, and settles it on its floor. */
  spawn(spawn: Spawn): Character {
    const { inner, handles, peer } = this.#held.now;
    if (peer) throw new Error(`Spawn every character before the world becomes a ${peer}.`);
    const fields = { ...check.object("character", spawn), name: spawn.name ?? `character ${handles.length}` };
    const index = check.asJson("character", fields, (json) => inner.spawn(json));
    this.#held.record({ type: "spawn", character: index, fields });
    return (handles[index] = new Character(this.#held, index, fields.name));
  }

  /** Gives its index. The level's own shapes are counted first, from 0. */
  addShape(shape: Shape): number {
    const { inner } = this.#held.now;
    const index = check.asJson("shape", shape, (json) => inner.addShape(json));
    this.#held.record({ type: "level", fields: { add: shape } });
    return index;
  }

  #existing(shape: number): number {
    if (!this.shapePose(shape))
      throw new RangeError(`There is no shape ${shape}: it has been removed, or was never added.`);
    return shape;
  }

  /** Puts any shape somewhere else. It is then a base, which carries, turns and pushes characters. */
  moveShape(shape: number, placement: Placement): void {
    const { center, rotation } = check.only("placement", placement, ["center", "rotation"]);
    const names = ["yaw", "pitch", "roll"] as const;
    const angles = rotation && check.only("placement.rotation", rotation, names);
    this.#held.now.inner.moveShape(
      this.#existing(shape),
      Float64Array.from(center === undefined ? [] : check.vector("placement.center", center)),
      Float64Array.from(angles ? names : [], (name) => check.number(`placement.rotation.${name}`, angles?.[name] ?? 0)),
    );
    if (center ?? rotation) this.#held.record({ type: "level", fields: { shape, center, rotation } });
  }

  /** Removes any shape, with all that it carries. */
  removeShape(shape: number): void {
    this.#held.now.inner.removeShape(this.#existing(shape));
    this.#held.record({ type: "level", fields: { shape, remove: true } });
  }

  /** Where a shape is now, for drawing it. Null if there is none with that index. */
  shapePose(shape: number): { center: Vector; quaternion: [x: number, y: number, z: number, w: number] } | null {
    const pose = [...this.#held.now.inner.shapePose(check.index("shape", shape))];
    return pose.length > 0
      ? { center: pose.slice(0, 3) as Vector, quaternion: pose.slice(3) as [...Vector, number] }
      : null;
  }

  /** The first shape on a line, or null. */
  raycast(start: VectorLike, end: VectorLike, options?: QueryOptions): Hit | null {
    return this.sweep(RAY, start, end, options);
  }

  /** The first shape that an upright capsule touches as its centre goes from `start` to `end`, or null. */
  sweep(capsule: Capsule, start: VectorLike, end: VectorLike, options: QueryOptions = {}): Hit | null {
    const { radius, half_height } = check.object("capsule", capsule);
    if (check.number("capsule.radius", radius) < 0 || check.number("capsule.half_height", half_height) < radius)
      throw new RangeError("capsule.half_height must be at least capsule.radius, and that at least 0.");
    const { characters, ignore } = check.only("options", options, ["characters", "ignore"]);
    const ends = new Float64Array(6);
    ends.set(check.vector("start", start));
    ends.set(check.vector("end", end), 3);
    const ignored = ignore === undefined ? undefined : check.index("options.ignore.index", ignore.index);
    const hit = this.#held.now.inner.sweep(
      ends,
      radius,
      half_height,
      check.flag("options.characters", characters),
      ignored,
    );
    return hit.blocking || hit.start_penetrating ? hit : null;
  }

  /** Takes the overlaps with trigger volumes that have begun or ended in the latest frame. */
  takeTriggers(): Trigger[] {
    const rows = this.#held.now.inner.takeTriggers();
    return Array.from({ length: rows.length / 3 }, (_, at) => ({
      character: rows[3 * at]!,
      volume: rows[3 * at + 1]!,
      begin: rows[3 * at + 2] === 1,
    }));
  }

  /** Saves the characters, the shapes and the time. The level is shared, so it is quick. */
  snapshot(): Snapshot {
    const contents = copyOf(this.#held.now);
    const snapshot = { free: (): void => void (snapshots.delete(snapshot) && contents.inner.free()) };
    snapshots.set(snapshot, { of: this.#held, contents });
    return snapshot;
  }

  restore(snapshot: Snapshot): void {
    const [saved, { inner }] = [snapshots.get(snapshot), this.#held.now];
    if (saved?.of !== this.#held)
      throw new TypeError("restore() takes a snapshot of this world that has not been freed.");
    this.#held.contents = copyOf(saved.contents);
    inner.free();
  }

  /** All that has been done, as a scenario for the playground or the command line. It needs the option `record`. */
  toScenario(): object {
    const { recording, inner, handles } = this.#held.now;
    if (!this.#setup)
      throw new Error("This world keeps no recording. Make it with: new World(level, { record: true }).");
    if (handles.length === 0) throw new Error("A scenario needs a character, and none has been spawned.");
    return scenarioOf(this.#setup, recording, inner.frame());
  }

  /** Releases its memory. */
  free(): void {
    this.#held.contents?.inner.free();
    this.#held.contents = undefined;
  }
}

/** A caller may have extended the class. */
const backingOf = (made: object): { module: Module; traces: boolean } =>
  backing.get(made) ?? backingOf(Object.getPrototypeOf(made));

/** The class of worlds that run in one wasm module. */
export function worldOn(module: Module, traces: boolean): typeof World {
  const made = class extends World {};
  backing.set(made, { module, traces });
  return made;
}
