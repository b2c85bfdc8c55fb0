// A replay's marks in the level: the game's step beside ours, and the surfaces that the level lacks.
import type { Disagreement, Replay, SurfaceFinding } from "../../engine/large-module.js";
import { capitalised } from "../../lib/text.js";
import { add, axesOf, type Vec } from "../../lib/vec.js";
import { PRIORITY, type Scene } from "../../overlays/overlay.js";
import type { Sketch } from "../../render/sketch.js";

/** Seconds on each side of the present in which disagreeing rows are marked. */
const NEAR = 1.5;

/** The index of the first that is not before a row. */
function indexAt(all: Disagreement[], row: number): number {
  let [low, high] = [0, all.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (all[middle]!.row < row) low = middle + 1;
    else high = middle;
  }
  return low;
}

function drawSteps(
  sketch: Sketch,
  { subject }: Scene,
  { start, ours, game, error, velocity_error }: Disagreement,
): void {
  sketch.arrow(start, ours, { tone: "move", width: 2.5, front: true });
  sketch.arrow(start, game, { tone: "ghost", width: 2.5, front: true }, "open");
  sketch.capsule(game, subject.capsule, { tone: "ghost", dashed: true, width: 1.5 }, 0.08);
  const speed = velocity_error && velocity_error >= 0.5 ? `, ${velocity_error.toFixed(0)} cm/s` : "";
  sketch.label({
    key: "game step",
    at: game,
    text: `The game · ${error.toFixed(error < 10 ? 2 : 0)} cm${speed} from ours`,
    tone: "ghost",
    kind: "badge",
    priority: PRIORITY.correction,
  });
}

function drawSurface(sketch: Sketch, { missing, place, summary }: SurfaceFinding, index: number): void {
  if (missing) {
    const { center, size, quaternion } = missing;
    const [out, across, up] = axesOf(quaternion);
    const corner = ([y, z]: number[]): Vec =>
      add(add(add(center, out, size[0] / 2), across, (y! * size[1]) / 2), up, (z! * size[2]) / 2);
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(corner);
    sketch.polygon(corners, { tone: "ghost", alpha: 0.25 });
    corners.forEach((from, at) => sketch.line(from, corners[(at + 1) % 4]!, { tone: "ghost", dashed: true }));
  }
  sketch.label({
    key: `surface ${index}`,
    at: place,
    text: capitalised(summary),
    tone: "ghost",
    priority: PRIORITY.ghost,
  });
}

export function drawReplay(sketch: Sketch, scene: Scene, { disagreements, surfaces }: Replay): void {
  const { tick, info } = scene.run;
  const near = disagreements.slice(
    indexAt(disagreements, tick - NEAR * info.tick_rate),
    indexAt(disagreements, tick + NEAR * info.tick_rate),
  );
  for (const { game } of near) sketch.point(game, { tone: "ghost", alpha: 0.7 }, "dot", 2);
  const present = near.find(({ row }) => row === tick);
  if (present) drawSteps(sketch, scene, present);
  surfaces.forEach((surface, index) => drawSurface(sketch, surface, index));
}
