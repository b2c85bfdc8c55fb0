// A figure of one move alone: the reader drags the capsule and its target.
import type { Capsule, CharacterPicture, DVec3, TraceEntry } from "../engine/index.js";
import type { EventOf } from "../state/past-moves.js";
import type { PictureTool } from "../input/driver.js";
import type { Stores } from "../state/stores.js";
import { drawEntry, toneOfEntry } from "../overlays/focus.js";
import { PRIORITY, type Scene } from "../overlays/overlay.js";
import { drawCharacter } from "../render/character.js";
import type { Lens } from "../render/lens.js";
import type { Sketch } from "../render/sketch.js";
import { add, distance, dot, heading, raise, sub } from "../lib/vec.js";

/** CSS pixels: the least reach of a handle, for a fingertip. */
const GRIP = 26;
/** Capsule radii that an arrow key moves a handle. */
const KEY_STEP = 0.12;
/** Centimetres of radius. A smaller capsule is a close-up, which the figure and the normals' arrows would swamp. */
const CLOSE_UP = 15;
const KEYS: Record<string, [right: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function drawPush(sketch: Sketch, { position, push }: EventOf<"push_out">, capsule: Capsule): void {
  sketch.arrow(position, add(position, push), { tone: "refused", width: 2.5 });
  sketch.capsule(add(position, push), capsule, { tone: "refused", width: 1.75 }, 0.05);
}

/** Where the capsule ends, which only a close-up can tell from where it touched. */
function drawStop(sketch: Sketch, { hit, stop, capsule }: EventOf<"sweep">): void {
  sketch.arrow(hit.trace_start, stop, { tone: "move", width: 2.5 });
  sketch.capsule(stop, capsule, { tone: "move", width: 2 }, 0.1);
  if (hit.blocking) sketch.point(hit.impact_point, { tone: "move" });
}

export class Probe implements PictureTool {
  /** Where the move starts, and where it is meant to end. */
  readonly #ends: [DVec3, DVec3];
  #lens: Lens | undefined;
  #held: { end: 0 | 1; offset: Readonly<DVec3> } | undefined;
  #entries: TraceEntry[] = [];

  constructor(
    readonly stores: Stores,
    readonly picture: HTMLElement,
    { from, to }: { from: DVec3 | undefined; to: DVec3 },
  ) {
    this.#ends = [from ?? this.#spawn.position, to];
  }

  get #spawn(): CharacterPicture {
    return this.stores.runs.current!.spawns[this.stores.selection.followed]!;
  }

  get start(): Readonly<DVec3> {
    return this.#ends[0];
  }

  /** What most needs telling: a push out, a mechanism that is off, or else the sweep. */
  get sentence(): string {
    const of = (type: string): TraceEntry | undefined => this.#entries.find(({ event }) => event.type === type);
    return (
      (of("push_out") ?? of("switched_off") ?? of("sweep"))?.text ??
      "The target is where the capsule is, so nothing is swept."
    );
  }

  /** The point under the pointer, in the upright plane through a handle that faces the camera. */
  #pointAt(event: PointerEvent, lens: Lens, end: DVec3): Readonly<DVec3> {
    const { origin, direction } = lens.ray(event.offsetX, event.offsetY);
    const facing = heading(Math.round(lens.shot.yaw / 90) * 90);
    return add(origin, direction, dot(sub(end, origin), facing) / dot(direction, facing));
  }

  #endAt({ offsetX, offsetY }: PointerEvent, lens: Lens): 0 | 1 | undefined {
    const { capsule } = this.#spawn;
    const away = ([0, 1] as const).map((end) => {
      const seen = lens.project(this.#ends[end]);
      if (!seen) return Infinity;
      const up = Math.max(Math.abs(seen.y - offsetY) - (capsule.half_height - capsule.radius) * seen.scale, 0);
      return Math.hypot(seen.x - offsetX, up) / Math.max(capsule.radius * seen.scale, GRIP);
    });
    return Math.min(...away) > 1 ? undefined : away[0]! < away[1]! ? 0 : 1;
  }

  #move(end: 0 | 1, to: Readonly<DVec3>): void {
    if (to.every(Number.isFinite)) this.#ends[end] = [...to];
    this.stores.changed();
  }

  readonly onPointer = (event: PointerEvent): boolean => {
    const lens = this.#lens;
    if (!lens) return false;
    const over = this.#endAt(event, lens);
    if (event.type === "pointerdown")
      this.#held =
        over === undefined
          ? undefined
          : { end: over, offset: sub(this.#ends[over], this.#pointAt(event, lens, this.#ends[over])) };
    else if (event.type !== "pointermove") this.#held = undefined;
    else if (this.#held)
      this.#move(this.#held.end, add(this.#pointAt(event, lens, this.#ends[this.#held.end]), this.#held.offset));
    this.picture.style.cursor = this.#held || over !== undefined ? "move" : "";
    return this.#held !== undefined;
  };

  get held(): boolean {
    return this.#held !== undefined;
  }

  /** The arrows move the target; with Shift, the capsule. Gives whether it took the key. */
  onKey({ code, shiftKey }: KeyboardEvent): boolean {
    const [step, lens, end] = [KEYS[code], this.#lens, shiftKey ? 0 : 1] as const;
    const length = KEY_STEP * this.#spawn.capsule.radius;
    if (step && lens)
      this.#move(
        end,
        raise(
          add(this.#ends[end], heading(Math.round(lens.shot.yaw / 90) * 90 + 90), step[0] * length),
          step[1] * length,
        ),
      );
    return step !== undefined;
  }

  /** Makes the move again, since the handles or the settings may have changed. */
  update(): void {
    this.#entries = this.stores.runs.current?.probe(this.stores.selection.followed, ...this.#ends) ?? [];
  }

  draw(sketch: Sketch, { subject, picture }: Scene, lens: Lens): void {
    const [[from, to], { capsule }] = [this.#ends, subject];
    this.#lens = lens;
    const close = capsule.radius < CLOSE_UP;
    if (close) sketch.capsule(from, capsule, { tone: "body", width: 1.5 }, 0.05);
    else drawCharacter(sketch, { ...subject, position: from, mesh_position: from }, picture.time, "body");
    sketch.reserve(from, to);
    sketch.capsule(to, capsule, { tone: "muted", dashed: true, width: 1.5 }, 0.02);
    for (const [end, text] of [
      [from, "Start"],
      [to, "Target"],
    ] as const) {
      sketch.point(end, { tone: "ink", width: 2 }, "ring", 7);
      sketch.label({
        key: text,
        at: raise(end, capsule.half_height),
        text,
        tone: "muted",
        kind: "badge",
        priority: PRIORITY.role,
      });
    }
    const last = this.#entries.findLast(({ event }) => event.type === "sweep");
    for (const entry of this.#entries) {
      const { event } = entry;
      if (event.type === "push_out") drawPush(sketch, event, capsule);
      else if (entry === last && event.type === "sweep" && close) drawStop(sketch, event);
      else if (entry === last) drawEntry(sketch, entry, from, true);
    }
    if (last?.event.type !== "sweep" || !last.event.hit.blocking) return;
    const { hit, stop } = last.event;
    const text = close ? `Pulled back ${distance(stop, hit.location).toFixed(2)} cm` : `Time ${hit.time.toFixed(2)}`;
    sketch.label({
      key: "time",
      at: close ? hit.impact_point : raise(stop, capsule.half_height),
      text,
      tone: toneOfEntry(last),
      priority: PRIORITY.verdict,
    });
  }
}
