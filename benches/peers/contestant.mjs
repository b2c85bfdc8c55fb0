// One engine in a process of its own. It does one small piece of work for each message.
import { withTypedArrays, workloads } from "../workloads.mjs";
import { Character } from "./driver.mjs";
import { prepareLevel } from "./level.mjs";

// An engine takes a scenario, and gives a function that builds a run of it from typed arrays.
// A run's `step` gives the position in `scale` centimetres, as [forward, sideways, up].
async function sweeplab() {
  const { Simulation } = await (await import("../../dist/core.js")).load();
  return (scenario) => {
    const typed = withTypedArrays(scenario);
    return () => {
      const simulation = new Simulation(typed);
      return { scale: 1, step: () => (simulation.step(), simulation.position()), free: () => simulation.free() };
    };
  };
}

/** The caller holds the keys, and gives them in each frame. */
async function driven() {
  const { World } = await (await import("../../dist/core.js")).load();
  return (scenario) => {
    const [{ level }, dt] = [withTypedArrays(scenario), 1 / scenario.tick_rate];
    const [{ inputs, ...spawn }] = scenario.characters;
    return () => {
      const world = new World(level, { rules: scenario.rules });
      const [hero, input] = [world.spawn(spawn), { move: [0, 0, 0], jump: false }];
      let [tick, next] = [0, 0];
      const step = () => {
        for (; inputs[next]?.at <= tick * dt + 1e-6; next++) {
          input.move = inputs[next].move ?? input.move;
          input.jump = inputs[next].jump ?? input.jump;
        }
        tick++;
        hero.move(input, dt);
        return hero.position;
      };
      return { scale: 1, step, free: () => world.free() };
    };
  };
}

async function peer(adapter, options = {}) {
  const createWorld = await (await import(`./${adapter}.mjs`)).load(options);
  return (scenario) => {
    const bodies = prepareLevel(scenario.level),
      dt = 1 / scenario.tick_rate;
    return () => {
      const world = createWorld(bodies, dt),
        character = new Character(world, scenario.characters[0], dt),
        at = character.body.position;
      return { scale: 100, step: () => (character.step(), [at.x, at.z, at.y]), free: world.free };
    };
  };
}

const engines = {
  Simulation: sweeplab,
  World: driven,
  "Jolt (SIMD)": () => peer("jolt", { simd: true }),
  Jolt: () => peer("jolt"),
  PhysX: () => peer("physx"),
  Rapier: () => peer("rapier"),
};

/** Centimetres. No workload's ground is this low. */
const FALLEN = -200;

const name = process.argv[2],
  prepare = await engines[name]();
let builder, run;

const commands = {
  load(workload) {
    const scenario = workloads[workload]();
    builder = prepare(scenario);
    return scenario.duration * scenario.tick_rate;
  },
  build() {
    const start = performance.now(),
      live = builder();
    run = { live, build: performance.now() - start, ticks: [], path: 0, last: undefined };
  },
  advance(count) {
    for (let tick = 0; tick < count; tick++) {
      const start = performance.now(),
        position = run.live.step();
      run.ticks.push((performance.now() - start) * 1000);
      if (run.last)
        run.path += (Math.hypot(position[0] - run.last[0], position[1] - run.last[1]) * run.live.scale) / 100;
      run.last = position;
    }
  },
  finish() {
    const { live, last, ...result } = run;
    if (!(last[2] * live.scale > FALLEN)) throw new Error(`${name} fell out of the level`);
    live.free();
    return result;
  },
};

process.on("message", ([command, ...values]) => process.send({ value: commands[command](...values) }));
process.send({});
