import * as engine from "./engine/core.js";
import type { Frame } from "./engine/core.js";
import { draftOf, type Module } from "./engine/draft.js";
import { stringify } from "./engine/json.js";
import { loadedTools, loadTools } from "./engine/large-module.js";
import { Client, Server } from "./world/network.js";
import { type World, worldOn } from "./world/world.js";

export type { Character } from "./world/character.js";
export type * from "./world/types.js";
export type { Client, Frame, Server, Simulation, World };

/** A scenario document, as an object or as JSON text. In an object, a mesh's lists may be flat typed arrays. */
export type Scenario = object | string;

/** The core counts ticks in 32 bits; more would wrap around silently. */
const MAX_TICKS = 2 ** 32 - 1;

const SMALL: Module = { Draft: engine.Draft, DrivenWorld: engine.DrivenWorld, Simulation: engine.Simulation };

/** The fields that only the large module can run. */
const LARGE_FIELDS = ["script", "recorded", "level_changes"];

/** Looking for the words first spares other scenarios a second reading. */
const needsTools = (scenario: Scenario): boolean =>
  LARGE_FIELDS.some((field) =>
    typeof scenario === "string" ? scenario.includes(`"${field}"`) : field in Object(scenario),
  ) && draftOf(scenario, SMALL).needsTools();

/** One run of a scenario. */
class Simulation {
  #inner: engine.Simulation | undefined;

  /** Throws an Error that names the cause when the scenario is not acceptable. */
  constructor(scenario: Scenario) {
    const module = needsTools(scenario) ? loadedTools() : SMALL;
    if (!module)
      throw new Error(
        "This scenario has a script, recorded states or level changes. Await prepare(scenario) first, to load what runs them.",
      );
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
  World: typeof World;
  Server: typeof Server;
  Client: typeof Client;
  /** Checks a scenario and returns it with whatever has to be baked first (a navigation mesh). For a script, it loads the interpreter. */
  prepare<T extends Scenario>(scenario: T): Promise<T>;
}

async function prepare<T extends Scenario>(scenario: T): Promise<T> {
  if (!draftOf(scenario, needsTools(scenario) ? await loadTools() : SMALL).needsBaking()) return scenario;
  const baked = (await loadTools()).prepare(typeof scenario === "string" ? scenario : stringify(scenario));
  return typeof scenario === "string" ? (baked as T) : JSON.parse(baked);
}

const CORE: Core = { Simulation, World: worldOn(SMALL, false), Server, Client, prepare };

export interface LoadOptions {
  /** Its worlds keep a trace of each move, with sentences. That takes the large module. */
  trace?: boolean;
}

/** Loads the simulation. It needs no DOM, so it runs in pages, workers and Node. */
export function load(options?: LoadOptions): Promise<Core> {
  const loading = engine
    .loadCore()
    .then(async () => (options?.trace ? { ...CORE, World: worldOn(await loadTools(), true) } : { ...CORE }));
  for (const name of Object.keys(CORE)) {
    const get = (): never => {
      throw new TypeError(`load() gives a Promise. Write: const { ${name} } = await load();`);
    };
    Object.defineProperty(loading, name, { get });
  }
  return loading;
}
