// Where an annotation's anchor is in one frame, and the box that a shape's anchors are measured in.
import type { Anchor, ShapeMesh, ViewPicture } from "../engine/index.js";
import { add, type Axes, axesOf, toWorld, type Vec } from "../lib/vec.js";
import { type EventOf, newest } from "../state/past-moves.js";
import type { Run } from "../state/run.js";
import type { Scene } from "./overlay.js";

/** The box round a shape, in the world. */
export interface Box {
  centre: Vec;
  axes: Axes;
  half: Vec;
}

const extents = new WeakMap<ShapeMesh, [middle: Vec, half: Vec]>();

function extentOf(shape: ShapeMesh): [middle: Vec, half: Vec] {
  if (!extents.has(shape)) {
    const [low, high] = [Infinity, -Infinity].map((far): [number, number, number] => [far, far, far]) as [
      [number, number, number],
      [number, number, number],
    ];
    shape.positions.forEach((value, at) => {
      low[at % 3] = Math.min(low[at % 3]!, value);
      high[at % 3] = Math.max(high[at % 3]!, value);
    });
    const half = add([0, 0, 0], add(high, low, -1), 0.5);
    extents.set(shape, [add(low, half), half]);
  }
  return extents.get(shape)!;
}

/** Without `world`, a moving shape is where it starts. */
export function boxOf(run: Run, index: number, world?: ViewPicture): Box {
  const shape = run.shapes[index]!;
  const [{ position, rotation }, [middle, half]] = [
    world?.shapes.find((pose) => pose.shape === index) ?? shape,
    extentOf(shape),
  ];
  return { centre: toWorld(axesOf(rotation), middle, position), axes: axesOf(rotation), half };
}

/** As the core does: by its name, with underscores for spaces if need be, or else by its index. */
export function findShape({ shapes }: Run, written: string): number {
  const found = [
    shapes.findIndex(({ name }) => name === written),
    shapes.findIndex(({ name }) => name?.replaceAll(" ", "_") === written),
  ];
  return found.find((index) => index >= 0) ?? Number(written);
}

/** What finds a shape again, with no space in it. */
export function nameOfShape(run: Run, index: number): string {
  const name = run.shapes[index]!.name?.replaceAll(" ", "_");
  return name && !/[\s,=]/.test(name) && findShape(run, name) === index ? name : String(index);
}

/** The followed character's sweeps that hit something in the tick on show. */
export const hitsOf = ({ past }: Scene): EventOf<"sweep">[] =>
  newest(past).flatMap((move) => move.events("sweep").flatMap(({ event }) => (event.hit.blocking ? event : [])));

export const characterBox = ({ position, capsule }: Scene["subject"]): Box => ({
  centre: position,
  axes: axesOf([0, 0, 0, 1]),
  half: [capsule.radius, capsule.radius, capsule.half_height],
});

/** Undefined if the tick has no such hit. */
export function placeOf({ position, shape, character, hit, part = [0, 0, 0] }: Anchor, scene: Scene): Vec | undefined {
  const [{ run }, world] = [scene, scene.picture.views[scene.view]!];
  if (position) return position;
  if (hit)
    return hitsOf(scene).find(({ purpose }) => (hit === "any" ? !/floor|perch/.test(purpose) : purpose === hit))?.hit
      .impact_point;
  const { centre, axes, half } =
    shape === undefined
      ? characterBox(world.characters[run.info.characters.findIndex(({ name }) => name === character)]!)
      : boxOf(run, findShape(run, shape), world);
  return toWorld(axes, [part[0] * half[0], part[1] * half[1], part[2] * half[2]], centre);
}
