import type { NavPolygon } from "../engine/index.js";
import { newest, eventsOf } from "../state/past-moves.js";
import type { Scene } from "./overlay.js";
import type { Sketch } from "../render/sketch.js";
import { distance, raise, type Vec } from "../lib/vec.js";
import type { Layer } from "./overlay.js";

/** Centimetres from the focus within which the mesh is drawn. Beyond that the level is lost in haze. */
const RANGE = 4000;
/** Centimetres. Where the mesh is a coarse fit, this keeps it above the ground. */
const LIFT = 2;

function drawPolygon(sketch: Sketch, { corners, neighbours, surface }: NavPolygon, index: number): void {
  const lifted = (points: Vec[]) => points.map((point) => raise(point, LIFT));
  for (const triangle of surface) sketch.polygon(lifted(triangle), { tone: "floor", alpha: 0.11 });
  lifted(corners).forEach((corner, edge, all) => {
    const across = neighbours[edge];
    // An inner edge belongs to two polygons, and is drawn by the first.
    if (across !== undefined && across < index) return;
    sketch.line(corner, all[(edge + 1) % all.length]!, {
      tone: "floor",
      alpha: across === undefined ? 0.6 : 0.25,
      width: 1,
    });
  });
}

function drawPaths(sketch: Sketch, { picture, view, past }: Scene): void {
  for (const { position, capsule, route_path } of picture.views[view]!.characters) {
    let from = raise(position, -capsule.half_height);
    for (const corner of route_path) {
      sketch.line(from, corner, { tone: "ink", dashed: true, width: 1.5 });
      sketch.point(
        corner,
        { tone: "ink" },
        corner === route_path.at(-1) ? "ring" : "dot",
        corner === route_path.at(-1) ? 5 : 2.5,
      );
      from = corner;
    }
  }
  for (const { event } of eventsOf(newest(past), "line")) {
    if (event.purpose === "projection")
      sketch.arrow(event.hit.trace_start, event.hit.location, { tone: "floor", dashed: true });
  }
}

export const navigation: Layer = {
  draw(sketch, scene, { shot }) {
    if (scene.run.navMesh.length === 0) return;
    scene.run.navMesh.forEach((polygon, index) => {
      if (polygon.corners.some((corner) => distance(corner, shot.focus) < RANGE)) drawPolygon(sketch, polygon, index);
    });
    drawPaths(sketch, scene);
  },
  legend: (run) =>
    run.navMesh.length === 0
      ? []
      : [
          { glyph: "patch", tone: "floor", text: "Navigation mesh" },
          { glyph: "dashes", tone: "ink", text: "Found path" },
        ],
};
