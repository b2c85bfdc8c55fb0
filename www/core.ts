import init, * as engine from "../build/wasm/core.js";
import type { Frame } from "../build/wasm/core.js";
import { bakeWithTools, starter } from "./wasm.js";

export type { Frame, Simulation };

/** A scenario document, as an object or as JSON text. */
export type Scenario = object | string;

/** The core counts ticks in 32 bits; more would wrap around silently. */
const MAX_TICKS = 2 ** 32 - 1;

function scenarioText(scenario: Scenario): string {
  if (typeof scenario === "string") return scenario;
  if (typeof scenario !== "object" || scenario === null) {
    throw new TypeError(`A scenario must be an object or JSON text, not ${String(scenario)}.`);
  }
  return JSON.stringify(scenario, (key, value: unknown) => {
    // JSON would turn these into null, which an optional field takes for "absent".
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new RangeError(`The scenario holds ${value} at "${key}"; numbers must be finite.`);
    }
    return value;
  });
}

/** One run of a scenario. */
class Simulation {
  #inner: engine.Simulation | undefined;

  /** Throws an Error that names the cause when the scenario is not acceptable. */
  constructor(scenario: Scenario) {
    this.#inner = new engine.Simulation(scenarioText(scenario));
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
    const position = this.#live.position();
    return [position[0]!, position[1]!, position[2]!];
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
  const text = scenarioText(scenario);
  if (!engine.needsBaking(text)) return scenario;
  const baked = await bakeWithTools(text);
  return typeof scenario === "string" ? (baked as T) : JSON.parse(baked);
}

const start = starter(new URL("../build/wasm/core_bg.wasm", import.meta.url), init);

/** Loads the simulation. It needs no DOM, so it runs in pages, workers and Node. */
export async function load(): Promise<Core> {
  await start();
  return { Simulation, prepare };
}
