import * as engine from "./engine/core.js";
import type { Frame } from "./engine/core.js";
import { split, stringify } from "./engine/meshes.js";
import { loadedTools, loadTools } from "./engine/large-module.js";

export type { Frame, Simulation };

/** A scenario document, as an object or as JSON text. In an object, a mesh's lists may be flat typed arrays. */
export type Scenario = object | string;

/** The core counts ticks in 32 bits; more would wrap around silently. */
const MAX_TICKS = 2 ** 32 - 1;

type Module = Pick<typeof engine, "Draft" | "Simulation">;

/** The core frees a draft when it reads it. */
function draftOf(scenario: Scenario, { Draft }: Module): engine.Draft {
  if (typeof scenario === "string") return new Draft(scenario);
  if (typeof scenario !== "object" || scenario === null) {
    throw new TypeError(`A scenario must be an object or JSON text, not ${String(scenario)}.`);
  }
  const [text, meshes] = split(scenario),
    draft = new Draft(text);
  for (const mesh of meshes) draft.setMesh(...mesh);
  return draft;
}

const SMALL: Module = { Draft: engine.Draft, Simulation: engine.Simulation };

/** Looking for the word first spares other scenarios a second reading. */
const hasScript = (scenario: Scenario): boolean =>
  (typeof scenario === "string" ? /\bscript\b/.test(scenario) : "script" in Object(scenario)) &&
  draftOf(scenario, SMALL).hasScript();

/** One run of a scenario. */
class Simulation {
  #inner: engine.Simulation | undefined;

  /** Throws an Error that names the cause when the scenario is not acceptable. */
  constructor(scenario: Scenario) {
    const module = hasScript(scenario) ? loadedTools() : SMALL;
    if (!module) throw new Error("This scenario has a script. Await prepare(scenario) first, to load the interpreter.");
    this.#inner = new module.Simulation(draftOf(scenario, module));
  }

  get #live(): engine.Simulation {
    if (!this.#inner) throw new Error("This simulation has been freed.");
    return this.#inner;
  }

  /** Advances by a number of ticks. Throws an Error with the line and tick if a script stops the run. */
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
  /** Checks a scenario and returns it with whatever has to be baked first (a navigation mesh). For a script, it loads the interpreter. */
  prepare<T extends Scenario>(scenario: T): Promise<T>;
}

async function prepare<T extends Scenario>(scenario: T): Promise<T> {
  if (!draftOf(scenario, hasScript(scenario) ? await loadTools() : SMALL).needsBaking()) return scenario;
  const baked = (await loadTools()).prepare(typeof scenario === "string" ? scenario : stringify(scenario));
  return typeof scenario === "string" ? (baked as T) : JSON.parse(baked);
}

/** Loads the simulation. It needs no DOM, so it runs in pages, workers and Node. */
export async function load(): Promise<Core> {
  await engine.loadCore();
  return { Simulation, prepare };
}
