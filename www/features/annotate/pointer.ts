// Placing an annotation by pointing at the picture.
import type { Anchor, Annotation } from "../../engine/index.js";
import type { PictureTool } from "../../input/driver.js";
import { add, heading, sub, toLocal, type Vec } from "../../lib/vec.js";
import { type Box, boxOf, characterBox, hitsOf, nameOfShape, placeOf } from "../../overlays/anchors.js";
import { type Layer, PRIORITY, type Scene } from "../../overlays/overlay.js";
import { type Lens, meetPlane } from "../../render/lens.js";
import type { Sketch } from "../../render/sketch.js";
import type { App } from "../app.js";
import { meetCapsule, pickSurfaces } from "../edit/pick.js";

export type Kind = Annotation["type"];

/** CSS pixels: how near the pointer must be to a hit, or to an edge that it snaps to, and how far it may move in a click. */
const REACH = 12;
const CLICK = 5;
/** The sweeps whose hits an anchor can name. */
const PURPOSES = /^(move|slide|two_wall|step_(up|forward|down)|floor|perch)$/;

const rounded = (vector: Vec, places: number): [number, number, number] =>
  vector.map((part) => Number(part.toFixed(places)) + 0) as [number, number, number];

/** Where a point is in a box, from -1 to 1. One that is within `snap` centimetres of a face is on it. */
function partOf({ centre, axes, half }: Box, point: Vec, snap: number): [number, number, number] {
  const share = (along: number, axis: number): number => {
    const reach = half[axis]!;
    return reach === 0 ? 0 : reach - Math.abs(along) < snap ? Math.sign(along) : along / reach;
  };
  return rounded(toLocal(axes, sub(point, centre)).map(share) as unknown as Vec, 4);
}

export const describe = ({ shape, character, hit }: Anchor): string =>
  hit
    ? `the hit of the ${hit.replaceAll("_", " ")} sweep`
    : character
      ? `the capsule of ${character}`
      : shape === undefined
        ? "a place"
        : `the shape ${shape.replaceAll("_", " ")}`;

export class Pointer implements Layer, PictureTool {
  /** What the next click begins. */
  kind: Kind | undefined;
  /** Anchors are fixed places, whatever is pointed at. */
  toPlaces = false;
  /** The first end of a line. */
  first: Anchor | undefined;
  #over: Anchor | undefined;
  #pressed: [x: number, y: number] | undefined;
  /** Each view as it was last drawn, which is what the user is pointing at. */
  readonly #drawn = new Map<number, [Scene, Lens]>();

  constructor(
    readonly app: App,
    readonly place: (annotation: Annotation) => void,
  ) {}

  begin(kind: Kind | undefined): void {
    [this.kind, this.first, this.#over] = [kind, undefined, undefined];
    if (kind) this.app.playback.setPlaying(false);
    this.app.changed();
  }

  draw(sketch: Sketch, scene: Scene, lens: Lens): void {
    this.#drawn.set(scene.view, [scene, lens]);
    const [from, at] = [this.first, this.#over].map((anchor) => anchor && placeOf(anchor, scene));
    const pen = { tone: "authored", width: 2, front: true } as const;
    if (from) sketch.point(from, pen);
    if (from && at) sketch.line(from, at, { ...pen, dashed: true });
    if (!at) return;
    sketch.point(at, pen, "ring", 7);
    sketch.label({
      key: "pointed",
      at,
      text: describe(this.#over!),
      tone: "authored",
      kind: "badge",
      priority: PRIORITY.author,
    });
  }

  #anchorAt(x: number, y: number): Anchor | undefined {
    const holds = ([, { rect }]: [Scene, Lens]): boolean =>
      x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
    const [scene, lens] =
      this.app.views.onStage.flatMap((view) => (this.#drawn.has(view) ? [this.#drawn.get(view)!] : [])).find(holds) ??
      [];
    if (!scene || !lens || scene.run !== this.app.runs.current) return undefined;
    const [{ run }, world, ray] = [scene, scene.picture.views[scene.view]!, lens.ray(x, y)];
    const isNear = (point: Vec): boolean => {
      const seen = lens.project(point);
      return seen !== undefined && Math.hypot(seen.x - x, seen.y - y) <= REACH;
    };
    const sweep = hitsOf(scene).find(({ purpose, hit }) => PURPOSES.test(purpose) && isNear(hit.impact_point));
    if (sweep) return this.toPlaces ? { position: rounded(sweep.hit.impact_point, 1) } : { hit: sweep.purpose };
    const [surface] = pickSurfaces(run, ray, world);
    const depths = world.characters.map(({ position, capsule }) => meetCapsule(ray, position, capsule) ?? Infinity);
    const depth = Math.min(...depths);
    if (depth < (surface?.depth ?? Infinity)) {
      const index = depths.indexOf(depth);
      const character = world.characters[index]!;
      const point = add(ray.origin, ray.direction, depth + character.capsule.radius);
      return this.toPlaces
        ? { position: rounded(point, 1) }
        : { character: run.info.characters[index]!.name, part: partOf(characterBox(character), point, 0) };
    }
    if (!surface || this.toPlaces) {
      const point = surface?.point ?? meetPlane(ray, scene.subject.position, heading(lens.shot.yaw));
      return point && { position: rounded(point, 1) };
    }
    const { point, target } = surface;
    return {
      shape: nameOfShape(run, target.index),
      part: partOf(boxOf(run, target.index, world), point, REACH / lens.project(point)!.scale),
    };
  }

  /** It takes nothing, so that a drag still turns the camera. */
  readonly onPointer = (event: PointerEvent): boolean => {
    const [{ kind, first }, picture] = [this, event.currentTarget as HTMLElement];
    picture.style.cursor = kind ? "crosshair" : "";
    if (!kind) return false;
    const { left, top } = picture.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    const at = (this.#over = this.#anchorAt(x, y));
    const isClick =
      event.type === "pointerup" && this.#pressed && Math.hypot(x - this.#pressed[0], y - this.#pressed[1]) <= CLICK;
    if (event.type !== "pointermove") this.#pressed = event.type === "pointerdown" ? [x, y] : undefined;
    if (isClick && at && (first || kind === "label")) {
      this.begin(undefined);
      this.place(first ? { type: kind, text: "", at: first, to: at } : { type: kind, text: "", at });
    } else if (isClick) this.first = at;
    this.app.changed();
    return false;
  };

  onKey({ key }: KeyboardEvent): boolean {
    const cancels = key === "Escape" && this.kind !== undefined;
    if (cancels) this.begin(undefined);
    return cancels;
  }
}
