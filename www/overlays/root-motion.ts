import type { ActionPicture } from "../engine/index.js";
import { mayHold, pastMoves } from "../state/past-moves.js";
import { fade, PRIORITY, type Scene } from "./overlay.js";
import type { Sketch } from "../render/sketch.js";
import type { Layer } from "./overlay.js";

/** Seconds for which the two paths stay after the motion has ended. */
const LIFE = 1.5;

function drawAuthored(sketch: Sketch, { path }: ActionPicture, alpha: number): void {
  const pen = { tone: "authored", alpha, width: 2 } as const;
  // Every other piece is left out: a dash pattern would start again on each short piece.
  for (let index = 1; index < path.length; index += 2) sketch.line(path[index - 1]!, path[index]!, pen);
  if (path.length > 0) sketch.point(path.at(-1)!, pen, "ring", 5);
}

function drawCharacter(sketch: Sketch, scene: Scene, character: number): void {
  const past = character === scene.followed ? scene.past : pastMoves(scene.run, scene.view, character);
  if (!mayHold(past, "root_motion") && !mayHold(past, "root_motion_source")) return;
  const driven = past.filter(
    (update) => update.move.kind !== "replay" && (update.holds("root_motion") || update.holds("root_motion_source")),
  );
  const last = driven.at(-1);
  if (!last || last.age >= LIFE) return;
  const alpha = fade(last.age, LIFE);
  // Only the newest stretch, so that an earlier clip's path does not light up again.
  const start = driven.findLastIndex(
    ({ tick }, index) => tick - (driven[index - 1]?.tick ?? -Infinity) > scene.run.info.tick_rate / 10,
  );
  for (const { move } of driven.slice(start)) sketch.line(move.start, move.end, { tone: "move", alpha, width: 3.5 });
  for (const action of last.move.actions) {
    drawAuthored(sketch, action, alpha);
    const end = action.path.at(-1);
    if (end && character === scene.followed && !scene.crowded) {
      const text = `Authored ${scene.run.info.actions[action.action]?.name}`;
      sketch.label({
        key: `authored ${action.action}`,
        at: end,
        text,
        tone: "authored",
        alpha,
        kind: "badge",
        priority: PRIORITY.phase,
      });
    }
  }
}

export const rootMotion: Layer = {
  draw(sketch, scene) {
    for (const character of scene.run.info.characters.keys()) drawCharacter(sketch, scene, character);
  },
  legend: (run) =>
    run.history.some(({ moves }) => moves.some(({ actions }) => actions.length > 0))
      ? [
          { glyph: "dashes", tone: "authored", text: "Authored path" },
          { glyph: "line", tone: "move", text: "Path allowed" },
        ]
      : [],
};
