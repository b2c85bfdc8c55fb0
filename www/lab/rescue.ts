import type { DVec3, ShapeMesh } from "../engine.js";
import { axesOf } from "../vec.js";
import type { Run } from "./run.js";

/** Centimetres under the level's lowest point: far enough to see the fall begin. */
const LOST_DEPTH = 1200;
/** Long enough for a teleport to reach the server, so that one fall gets one rescue. */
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

/** Brings back a character that has fallen off the world. */
export class Rescue {
  readonly #homes: { position: DVec3; yaw: number }[];
  readonly #limit: number;

  constructor(readonly run: Run) {
    this.#homes = run.spawns.map(({ position, yaw }) => ({ position, yaw }));
    this.#limit = Math.min(lowestPoint(run.shapes), ...this.#homes.map((home) => home.position[2])) - LOST_DEPTH;
  }

  setHome(character: number, position: DVec3, yaw: number): void {
    this.#homes[character] = { position, yaw };
  }

  /** Returns the characters brought back. A scenario's own fall, and the recorded past, are left to play out. */
  check(): number[] {
    const { run } = this;
    if (run.tick < run.end || run.tick % Math.ceil(CHECK_SECONDS * run.info.tick_rate) !== 0) return [];
    const over = run.tick > run.info.duration * run.info.tick_rate;
    return run.picture().views[0]!.characters.flatMap(({ position }, character) => {
      if (position[2] > this.#limit || !(over || run.driven.has(character))) return [];
      run.apply({ type: "teleport", character, ...this.#homes[character]! });
      return [character];
    });
  }
}
