// A grip on the shape itself, for each slider of a shape's size or place.
import { ref } from "lit/directives/ref.js";
import type { PictureTool } from "../../input/driver.js";
import { add, axesOf, clamp, sub, toLocal, toWorld, type Vec } from "../../lib/vec.js";
import { boxOf, findShape } from "../../overlays/anchors.js";
import type { Layer, Scene } from "../../overlays/overlay.js";
import type { Lens } from "../../render/lens.js";
import type { Sketch } from "../../render/sketch.js";
import type { NumberField } from "../../ui/fields.js";
import type { App } from "../app.js";

export type Handle = Omit<NumberField, "label" | "unit"> & { name: string };

/** CSS pixels: the length of each arrow, and how near a mouse and a finger must be. */
const ARROW = 24;
const REACH = { mouse: 18, touch: 30 };
/** Centimetres from the edge of its face, on the spawn's side. The middle of a long shape may be out of sight. */
const INSET = 110;
/** A grip whose axis points this nearly at the camera can't be dragged. */
const LEAST_SPREAD = 0.2;

/** Each measure's axis, and how much it grows for each centimetre that its face moves. A place has no face of its own. */
const GRIPS: Record<string, [axis: 0 | 1 | 2, growth?: number]> = {
  x: [0],
  y: [1],
  z: [2],
  length: [0, 2],
  width: [1, 2],
  height: [2, 1],
  radius: [0, 1],
};

/** A handle on the screen. `across` and `down` are the pixels that it moves for one unit of its value. */
interface Grip {
  handle: Handle;
  x: number;
  y: number;
  across: number;
  down: number;
}

class Handles implements Layer, PictureTool {
  all: Handle[] = [];
  #element: Element | undefined;
  #grips: Grip[] = [];
  #drag: Grip | undefined;

  constructor(readonly app: App) {}

  readonly mount = (element?: Element): void => void (this.#element = element ?? this.#element);

  get held(): boolean {
    return this.#drag !== undefined;
  }

  #drawOne(sketch: Sketch, { run, picture, view, followed }: Scene, lens: Lens, handle: Handle): Grip[] {
    const [, shape = "", measure = ""] = /^shape\.(.+)\.(\w+)$/.exec(handle.name) ?? [];
    const [[axis, growth] = [], index] = [GRIPS[measure], findShape(run, shape)];
    if (axis === undefined || !run.shapes[index]) return [];
    const { centre, axes, half } = boxOf(run, index, picture.views[view]);
    const spawn = toLocal(axes, sub(run.spawns[followed]!.position, centre));
    const local = half.map((reach, each) =>
      clamp(spawn[each]!, Math.min(INSET - reach, 0), Math.max(reach - INSET, 0)),
    ) as [number, number, number];
    const side = axis === 2 || spawn[axis] > 0 ? 1 : -1;
    local[axis] = side * half[axis];
    const [at, way]: [Vec, Vec] = [
      toWorld(axes, local, centre),
      growth ? add([0, 0, 0], axes[axis], side) : axesOf([0, 0, 0, 1])[axis],
    ];
    const [here, there] = [lens.project(at), lens.project(add(at, way, 1 / (growth ?? 1)))];
    if (!here || !there || Math.hypot(there.x - here.x, there.y - here.y) * (growth ?? 1) < LEAST_SPREAD * here.scale)
      return [];
    const pen = { tone: "authored", width: 2.5, front: true } as const;
    for (const sign of [-1, 1]) sketch.arrow(at, add(at, way, (sign * ARROW) / here.scale), pen);
    sketch.point(at, pen, "dot", 5);
    sketch.reserve(add(at, way, ARROW / here.scale), add(at, way, -ARROW / here.scale));
    return [{ handle, x: here.x, y: here.y, across: there.x - here.x, down: there.y - here.y }];
  }

  /** Lit does not tell when the sliders go, so each frame looks for itself. */
  draw(sketch: Sketch, scene: Scene, lens: Lens): void {
    const { driver, views } = this.app;
    const all = this.#element?.isConnected ? this.all : [];
    if (scene.view === views.onStage[0]) this.#grips = [];
    this.#grips.push(...all.flatMap((handle) => this.#drawOne(sketch, scene, lens, handle)));
    if (all.length > 0 ? !driver.tool : driver.tool === this) driver.useTool(all.length > 0 ? this : undefined);
  }

  /** Whatever it does not take turns the camera. */
  readonly onPointer = (event: PointerEvent): boolean => {
    const [picture, drag] = [event.currentTarget as HTMLElement, this.#drag];
    const { left, top } = picture.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    if (!drag) {
      const over = this.#grips.find(
        (grip) => Math.hypot(grip.x - x, grip.y - y) <= REACH[event.pointerType === "touch" ? "touch" : "mouse"],
      );
      picture.style.cursor = over ? "move" : "";
      if (event.type === "pointerdown" && over) this.#drag = { ...over, x, y };
    } else if (event.type === "pointermove") {
      const { handle, across, down } = drag;
      const value = handle.value + ((x - drag.x) * across + (y - drag.y) * down) / (across ** 2 + down ** 2);
      handle.set(
        clamp(Number((Math.round(value / handle.step) * handle.step).toPrecision(12)), handle.min, handle.max),
      );
    } else {
      this.#drag = undefined;
    }
    // A camera that followed the character would move the level under the pointer.
    if (drag ?? this.#drag) this.app.camera.hold(this.held);
    return this.held || drag !== undefined;
  };
}

const known = new WeakMap<App, Handles>();

/** For the sliders' element. The grips show for as long as it does. */
export function showHandles(app: App, all: Handle[]): unknown {
  if (!known.has(app)) app.layers.add(known.set(app, new Handles(app)).get(app)!);
  known.get(app)!.all = all.filter(({ name }) => name.startsWith("shape."));
  return ref(known.get(app)!.mount);
}
