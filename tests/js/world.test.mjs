// The world that a program drives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "sweeplab/core";

const { World, Server, Client, Simulation, prepare } = await load();

const DT = 1 / 60;
const floor = { type: "box", center: [0, 0, -10], size: [8000, 8000, 20] };
const crate = { type: "box", center: [300, 0, 50], size: [100, 100, 100] };
const START = { position: [0, 0, 90.15] };
const FORWARD = { move: [1, 0, 0] };

const repeat = (count, act) => Array.from({ length: count }, (_, frame) => act(frame));
const stateOf = ({ position, velocity, mode, yaw }) => ({ position, velocity, mode, yaw });

function random(seed) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

function restless(rand) {
  let input;
  return (frame) => {
    if (frame % 12 === 0)
      input = { move: [1, rand() - 0.5, 0], jump: rand() < 0.3, crouch: rand() < 0.2, sprint: rand() < 0.3 };
    return frame % 12 === 0 ? { ...input, look: { yaw: 90 * rand() - 45 } } : input;
  };
}

/** Each frame's states, from frame 1. */
async function played(scenario) {
  const simulation = new Simulation(await prepare(scenario));
  return repeat(
    Math.round(scenario.duration * scenario.tick_rate),
    () => (simulation.step(), simulation.frames().map(stateOf)),
  );
}

test("gives the same bits as the scenario, among moving shapes and another character", async () => {
  for (const [seed, x] of [0, 1900, 3000, 4000].entries()) {
    const [level, rand] = [{ builtin: "course@1" }, random(seed + 1)];
    const spawns = ["a", "b"].map((name, at) => ({
      name,
      position: [x - 80 * at, -1400, 90.15],
      move_space: "view",
      params: { bCanCrouch: true },
    }));
    const inputs = spawns.map(() => repeat(240, restless(rand)));
    const characters = spawns.map((spawn, at) =>
      Object.assign({ inputs: inputs[at].map((key, frame) => Object.assign({ at: frame / 60 }, key)) }, spawn),
    );
    const world = new World(level, { rules: "unreal" });
    const heroes = spawns.map((spawn) => world.spawn(spawn));
    const driven = repeat(
      240,
      (frame) => (heroes.forEach((hero, at) => hero.move(inputs[at][frame], DT)), heroes.map(stateOf)),
    );
    // oxlint-disable-next-line no-await-in-loop
    assert.deepEqual(
      driven,
      await played({ version: 1, rules: "unreal", tick_rate: 60, duration: 4, level, characters }),
    );
    assert.equal(world.time, 4);
  }
});

test("shapes are added, met, moved, removed and restored", () => {
  const world = new World({ shapes: [floor] });
  const hero = world.spawn(START);
  const shape = world.addShape(crate);
  world.moveShape(shape, { center: [400, 0, 50] });
  const ray = (options) => world.raycast([0, 0, 50], [900, 0, 50], options);
  assert.deepEqual([ray().impact_point, ray().collider], [[350, 0, 50], { shape }]);
  assert.deepEqual(ray({ characters: true }).collider, { character: hero.index });
  assert.deepEqual(ray({ characters: true, ignore: hero }).collider, { shape });
  assert.ok(Math.abs(world.sweep(hero.capsule, hero.position, [900, 0, 90.15]).location[0] - 316) < 1e-9);

  const saved = world.snapshot();
  const run = () => (repeat(90, () => hero.move(FORWARD, DT)), hero.position);
  const blocked = run();
  assert.ok(blocked[0] > 315 && blocked[0] < 316);
  world.removeShape(shape);
  assert.ok(ray() === null && run()[0] > 900);
  const late = world.spawn({ position: [0, 500, 90.15] });
  for (const _ of [1, 2]) {
    world.restore(saved);
    assert.deepEqual([hero.position, world.characters], [START.position, [hero]]);
    assert.deepEqual(run(), blocked);
  }
  assert.throws(() => late.position, /spawned after the snapshot/);
});

test("a shape that is moved by hand carries its rider, and triggers are told", () => {
  const world = new World({
    shapes: [crate],
    volumes: [{ type: "trigger", center: [400, 0, 190], size: [10, 10, 10] }],
  });
  const hero = world.spawn({ position: [300, 0, 190.15] });
  const told = repeat(100, (frame) => {
    world.moveShape(0, { center: [301 + frame, 0, 50] });
    hero.move({}, DT);
    return world.takeTriggers();
  });
  assert.ok(Math.abs(hero.position[0] - 400) < 1e-6 && hero.mode === "walking");
  assert.deepEqual(told.flat(), [{ character: 0, volume: 0, begin: true }]);
  assert.deepEqual(world.shapePose(0), { center: [400, 0, 50], quaternion: [0, 0, 0, 1] });
});

test("a recorded session replays to the bit, with uneven frames, changing shapes and a restore", async () => {
  for (const frameTime of [() => DT, (rand) => 0.01 + 0.02 * rand()]) {
    const [world, rand] = [new World({}, { record: true }), random(7)];
    world.addShape(floor);
    const hero = world.spawn({ ...START, params: { bCanCrouch: true } });
    const [input, lift] = [restless(rand), world.addShape({ type: "box", center: [600, 0, 10], size: [700, 900, 20] })];
    const states = repeat(200, (frame) => {
      if (frame === 50) {
        const saved = world.snapshot();
        repeat(9, () => hero.move({ move: [0, 1, 0] }, 0.1));
        world.restore(saved);
      }
      if (frame < 120) world.moveShape(lift, { center: [600, frame, 10 + frame / 9], rotation: { yaw: frame / 4 } });
      if (frame === 120) world.removeShape(lift);
      if (frame === 150) hero.apply({ launch: [0, 0, 500], params: { GravityScale: 2 } });
      hero.move({ ...input(frame), ...(frame === 130 && { play: "dash" }) }, frameTime(rand));
      return [stateOf(hero)];
    });
    const scenario = world.toScenario();
    assert.equal("frame_times" in scenario, frameTime.length > 0);
    // oxlint-disable-next-line no-await-in-loop
    assert.deepEqual(await played(scenario), states);
  }
});

test("a character that joins late or leaves is in the recording for as long as it was there", async () => {
  const world = new World({ shapes: [floor] }, { record: true });
  const [hero, other] = [world.spawn(START), world.spawn({ position: [200, 0, 90.15] })];
  repeat(60, () => [hero, other].forEach((each) => each.move(each === hero ? FORWARD : {}, DT)));
  other.remove();
  const late = world.spawn({ position: [0, 300, 90.15] });
  repeat(60, () => [hero, late].forEach((each) => each.move(FORWARD, DT)));
  const [first, , last] = (await played(world.toScenario())).at(-1);
  assert.deepEqual([first, last], [stateOf(hero), stateOf(late)]);
});

test("the trace has each sweep and the sentences", async () => {
  const { World: TracedWorld } = await load({ trace: true });
  const hero = new TracedWorld({ shapes: [floor, { ...crate, center: [300, 0, 25], size: [100, 400, 50] }] }).spawn(
    START,
  );
  repeat(60, () => hero.move(FORWARD, DT));
  const [{ headline, entries }, ...others] = hero.trace;
  assert.deepEqual([headline, others], ["Blocked: the step is 50.0 cm high and MaxStepHeight is 45.", []]);
  assert.equal(entries.find(({ event }) => event.type === "sweep").event.hit.impact_point[0], 250);
  assert.throws(() => new World({}).spawn(START).trace, /load\({ trace: true }\)/);
});

test("a server and two clients agree over a lossy transport, and a shove is corrected", () => {
  const [truth, ...copies] = repeat(3, () => {
    const world = new World({ shapes: [floor] });
    for (const y of [0, 300]) world.spawn({ position: [0, y, 90.15] });
    return world;
  });
  const [server, clients, rand] = [new Server(truth), copies.map((world, at) => new Client(world, [at])), random(3)];
  clients.forEach((_, at) => server.connect([at]));
  const due = repeat(400, () => []);
  const send = (frame, deliver) => rand() > 0.1 && due[frame + 4 + Math.floor(3 * rand())].push(deliver);
  repeat(360, (frame) => {
    due[frame].forEach((deliver) => deliver());
    clients.forEach((client, at) => {
      copies[at].characters[at].steer(frame < 120 ? FORWARD : {});
      const bytes = client.tick(DT);
      if (bytes) send(frame, () => server.receive(at, bytes));
    });
    if (frame === 60) truth.characters[0].apply({ launch: [0, -300, 300] });
    server.receive(1, Uint8Array.of(9, 9, 9));
    for (const { connection, bytes } of server.tick(DT)) send(frame, () => clients[connection].receive(bytes));
  });
  assert.ok(truth.characters[0].position[1] < -100 && truth.characters[1].position[0] > 1000);
  assert.ok(copies[0].characters[0].corrections > 0);
  for (const { index, mesh_position } of copies.flatMap((world) => world.characters))
    assert.ok(Math.hypot(...mesh_position.map((part, axis) => part - truth.characters[index].position[axis])) < 2);
  assert.throws(() => truth.characters[0].move(FORWARD, DT), /is a server. Call steer/);
  assert.throws(() => truth.spawn(START), /before the world becomes a server/);
  assert.throws(() => server.receive(2, Uint8Array.of()), /connection must be an index below 2/);
  assert.throws(() => server.connect([5]), /characters\[0\] must be an index below 2/);
});

test("misuse is refused with its path, and changes nothing", () => {
  const world = new World({ shapes: [floor] });
  const hero = world.spawn(START);
  const scenario = { version: 1, duration: 1, level: {}, characters: [{ name: "a", ...START }] };
  const cases = [
    [() => load().World, /const { World } = await load\(\)/],
    [() => new Simulation(prepare(scenario)), /scenario is a Promise. Put `await`/],
    [() => new World(Promise.resolve({})), /level is a Promise/],
    [() => new World(scenario), /level.version: unknown field/],
    [() => new World({ shapes: [{ ...floor, size: [1, NaN, 1] }] }), /level.shapes\[0\].size\[1\] is NaN/],
    [() => world.spawn({ ...START, params: new Map([["MaxWalkSpeed", 1]]) }), /character.params is a Map/],
    [() => world.spawn({ ...START, params: { MaxWalkSped: 1 } }), /character: params.MaxWalkSped.*Did you mean/],
    [() => world.spawn({ position: { x: 0, y: 0, z: 0 } }), /character: position.*must be a list/],
    [() => hero.move({ move: [1, NaN, 0] }, DT), /input.move\[1\] is NaN/],
    [() => hero.move({ move: [1, 0] }, DT), /input.move must be three numbers/],
    [() => hero.move([1, 0, 0], DT), /input must be a plain object/],
    [() => hero.move({ jmup: true }, DT), /input: jmup.*Did you mean `jump`/],
    [() => hero.move({ jump: "yes" }, DT), /input.jump must be true or false/],
    [() => hero.move({ look: { yaw: Infinity } }, DT), /input.look.yaw must be a number/],
    [() => hero.move({ play: "rol" }, DT), /input: play.*Did you mean `roll`/],
    [() => hero.move(FORWARD), /dt must be seconds.*is undefined/],
    [() => hero.move(FORWARD, 16.7), /dt must be seconds/],
    [() => hero.move(FORWARD, NaN), /dt must be seconds.*is NaN/],
    [() => hero.apply({ rpc: "server" }), /change.rpc is an unknown field/],
    [() => world.addShape({ ...crate, size: [1, -1, 1] }), /shape: size/],
    [() => world.moveShape(0, { center: [0, 0, NaN] }), /placement.center\[2\] is NaN/],
    [() => world.moveShape(0, { position: [0, 0, 0] }), /placement.position is an unknown field/],
    [() => world.removeShape(7), /no shape 7/],
    [() => world.removeShape(undefined), /shape must be an index/],
    [() => world.raycast([0, 0, 0]), /end must be three numbers/],
    [() => world.restore(new World({}).snapshot()), /a snapshot of this world/],
    [() => world.toScenario(), /record: true/],
  ];
  for (const [misuse, message] of cases) assert.throws(misuse, message);
  assert.deepEqual([hero.position, world.time, world.characters.length], [START.position, 0, 1]);
  world.free();
  world.free();
  assert.throws(() => hero.position, /freed/);
});
