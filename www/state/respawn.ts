import type { CharacterPicture, DVec3, ShapeMesh } from "../engine/index.js";
import { axesOf } from "../lib/vec.js";
import type { Run } from "./run.js";

/** Centimetres under the level's lowest point: far enough to see the fall begin. */
const LOST_DEPTH = 1200;
/** Long enough for a teleport to reach the server, so that one fall gets one respawn. */
const CHECK_SECONDS = 0.5;

function lowestPoint(shapes: ShapeMesh[]): number {
  let lowest = Infinity;
  for (const { positions, position, rotation } of shapes) {
    const [[, , x], [, , y], [, , z]] = axesOf(rotation);
    for (let at = 0; at < positions.length; at += 3) {
      lowest = Math.min(lowest, positions[at]! * x + positions[at + 1]! * y + positions[at + 2]! * z + position[2]);
    }
  }
  return lowest;
}

interface Homes {
  places: { position: DVec3; yaw: number }[];
  /** Centimetres. Anyone lower is lost. */
  limit: number;
}

/** Brings back a character that has fallen off the world. */
export class Respawn {
  /** By a run's list of spawns, which is a new one after each change to the whole run. */
  readonly #known = new WeakMap<CharacterPicture[], Homes>();

  #homesIn({ spawns, shapes }: Run): Homes {
    if (!this.#known.has(spawns)) {
      const limit = Math.min(lowestPoint(shapes), ...spawns.map(({ position }) => position[2])) - LOST_DEPTH;
      this.#known.set(spawns, { places: spawns.map(({ position, yaw }) => ({ position, yaw })), limit });
    }
    return this.#known.get(spawns)!;
  }

  setHome(run: Run, character: number, position: DVec3, yaw: number): void {
    this.#homesIn(run).places[character] = { position, yaw };
  }

  /** Gives the characters brought back. A scenario's own fall, and the recorded past, are left to play out. */
  check(run: Run): number[] {
    if (!run.live || run.tick % Math.ceil(CHECK_SECONDS * run.info.tick_rate) !== 0) return [];
    const [{ places, limit }, over] = [this.#homesIn(run), run.tick > run.info.duration * run.info.tick_rate];
    return run.picture().views[0]!.characters.flatMap(({ position }, character) => {
      if (position[2] > limit || !(over || run.driven.has(character))) return [];
      run.apply({ type: "teleport", character, ...places[character]! });
      return [character];
    });
  }
}
