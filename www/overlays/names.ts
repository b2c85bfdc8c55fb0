import { eventsOf, pastMoves } from "../state/past-moves.js";
import { PRIORITY, type Scene } from "./overlay.js";
import { raise } from "../lib/vec.js";
import type { Layer } from "./overlay.js";

/** More labels than this would bury the level. */
const MOST_NAMED = 8;

/** Queries against the level in each recent update. A nav walker's sweeps see only other characters. */
function cost({ run, view }: Scene, character: number): string {
  const past = pastMoves(run, view, character);
  const sweeps = eventsOf(past, "sweep").filter(({ move }) => move.mode !== "nav_walking");
  const queries = sweeps.length + eventsOf(past, "line").length;
  return past.length === 0 ? "" : `: ${(queries / past.length).toFixed(1)} level queries a tick`;
}

/** Tells characters apart where no role labels do, and shows what nav walking saves. */
export const names: Layer = {
  draw(sketch, scene) {
    const { characters } = scene.picture.views[scene.view]!;
    const compares = scene.run.navMesh.length > 0;
    if (scene.shows("network") || characters.length > MOST_NAMED || (characters.length < 2 && !compares)) return;
    characters.forEach(({ position, capsule }, index) => {
      const text = scene.run.info.characters[index]!.name + (compares ? cost(scene, index) : "");
      sketch.label({
        key: `name ${index}`,
        at: raise(position, capsule.half_height),
        text,
        tone: "body",
        kind: "badge",
        priority: PRIORITY.role,
      });
    });
  },
};
