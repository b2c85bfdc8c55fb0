// The plane that a constrained character keeps to, and what the constraint takes out of its move.
import { eventsOf, newest } from "../state/past-moves.js";
import { add, cross, distance, dot, type Vec } from "../lib/vec.js";
import { type Layer, PRIORITY } from "./overlay.js";

/** Capsule half heights from the centre to the edge of the part that is drawn, and its cells each way. */
const PATCH = { reach: 1.6, cells: 4 };
/** Centimetres. One tick's loss is too short to see, so its arrow shows only the direction. */
const ARROW = 60;

const scaled = (vector: Vec, length: number): Vec => add([0, 0, 0], vector, length / distance(vector, [0, 0, 0]));

export const plane: Layer = {
  draw(sketch, { subject: { position, capsule, plane_normal: normal }, past, crowded }) {
    if (!normal) return;
    const across = scaled(
      cross(normal, Math.abs(normal[2]) > 0.99 ? [1, 0, 0] : [0, 0, 1]),
      capsule.half_height * PATCH.reach,
    );
    const up = cross(across, normal);
    const at = (u: number, v: number) => add(add(position, across, u), up, v);
    sketch.polygon([at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)], { tone: "edge", alpha: 0.07 });
    for (let line = 0; line <= PATCH.cells; line++) {
      const share = (2 * line) / PATCH.cells - 1;
      const pen = { tone: "edge", width: 1, alpha: Math.abs(share) === 1 ? 0.7 : 0.2 } as const;
      sketch.line(at(share, -1), at(share, 1), pen);
      sketch.line(at(-1, share), at(1, share), pen);
    }
    const cut = eventsOf(newest(past), "constrained")[0]?.event.removed;
    if (cut)
      sketch.arrow(
        position,
        add(position, normal, ARROW * Math.sign(dot(cut, normal))),
        { tone: "refused", dashed: true },
        "open",
      );
    if (crowded) return;
    sketch.label({
      key: "plane",
      at: at(0.6, 0.88),
      text: "Plane constraint",
      tone: "muted",
      kind: "measure",
      priority: PRIORITY.measure,
    });
  },
};
