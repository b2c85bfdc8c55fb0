import * as engine from "./engine/core.js";
import type { Frame } from "./engine/core.js";
import { split, stringify } from "./engine/meshes.js";
import { loadTools } from "./engine/large-module.js";

export type { Frame, Simulation };

/** A scenario document, as an object or as JSON text. In an object, a mesh's lists may be flat typed arrays. */
export type Scenario = object | string;

/** The core counts ticks in 32 bits; more would wrap around silently. */
const MAX_TICKS = 2 ** 32 - 1;

/** The core frees a draft when it reads it. */
function draftOf(scenario: Scenario): engine.Draft {
  if (typeof scenario === "string") return new engine.Draft(scenario);
  if (typeof scenario !== "object" || scenario === null) {
    throw new TypeError(`A scenario must be an object or JSON text, not ${String(scenario)}.`);
  }
  const [text, meshes] = split(scenario),
    draft = new engine.Draft(text);
  for (const mesh of meshes) draft.setMesh(...mesh);
  return draft;
}

/** One run of a scenario. */
class Simulation {
  #inner: engine.Simulation | undefined;

  /** Throws an Error that names the cause when the scenario is not acceptable. */
  constructor(scenario: Scenario) {
    this.#inner = new engine.Simulation(draftOf(scenario));
  }

  get #live(): engine.Simulation {
    if (!this.#inner) throw new Error("This simulation has been freed.");
    return this.#inner;
  }

  /** Advances by a number of ticks. */
  step(ticks = 1): void {
    if (!Number.isInteger(ticks) || ticks < 0 || ticks > MAX_TICKS) {
      throw new RangeError(`step() takes a whole number of ticks from 0 to ${MAX_TICKS}, not ${ticks}.`);
    }
    this.#live.step(ticks);
  }

  /** The capsule centre of the first character on the authority, in centimetres. */
  position(): [x: number, y: number, z: number] {
    const live = this.#live;
    return [live.coordinate(0), live.coordinate(1), live.coordinate(2)];
  }

  /** The current tick's frames: one for each view and character. */
  frames(): Frame[] {
    return this.#live.frames();
  }

  /** Releases the run's memory. */
  free(): void {
    this.#inner?.free();
    this.#inner = undefined;
  }
}

export interface Core {
  Simulation: typeof Simulation;
  /** Checks a scenario and returns it with whatever has to be baked first (a navigation mesh). */
  prepare<T extends Scenario>(scenario: T): Promise<T>;
}

async function prepare<T extends Scenario>(scenario: T): Promise<T> {
  if (!draftOf(scenario).needsBaking()) return scenario;
  const baked = (await loadTools()).prepare(typeof scenario === "string" ? scenario : stringify(scenario));
  return typeof scenario === "string" ? (baked as T) : JSON.parse(baked);
}

/** Loads the simulation. It needs no DOM, so it runs in pages, workers and Node. */
export async function load(): Promise<Core> {
  await engine.loadCore();
  return { Simulation, prepare };
}
