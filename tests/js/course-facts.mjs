// What a number in the course can be checked against: one figure's scenario, and its runs. docs/course.md lists these.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readCommands } from "../../course/commands.js";

// `cargo test` has built it, and native.test.mjs shows that the page gives the same bits.
const command = `${process.env.CARGO_TARGET_DIR ?? "target"}/debug/sweeplab`;

/** Another test keeps this page true to the code. */
const table = readFileSync("docs/settings.md", "utf8");
const defaults = Object.fromEntries(
  [...table.matchAll(/^\|[^|]+\| `(\w+)` \| `?([^\s`]+)/gm)].map(([, name, value]) => [name, Number(value)]),
);

const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
const degrees = (radians) => (radians * 180) / Math.PI;

export function sweeplab(scenario, verb, ...flags) {
  const result = spawnSync(command, [verb, "-", ...flags], {
    input: JSON.stringify(scenario),
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  assert.ok(result.status === 0 || result.status === 1, `sweeplab ${verb}: ${result.error ?? result.stderr}`);
  return result;
}

function simulate(scenario) {
  return sweeplab(scenario, "run", "--frames")
    .stdout.trimEnd()
    .split("\n")
    .map((line) => {
      const frame = JSON.parse(line);
      const {
        position,
        velocity: [vx, vy, vz],
        mesh_position: mesh = position,
      } = frame;
      return {
        ...frame,
        x: position[0],
        y: position[1],
        z: position[2],
        vz,
        speed: Math.hypot(vx, vy),
        offset: distance(position, mesh),
      };
    });
}

/** Does to a scenario what the element's `setParam` does. */
function withSettings(scenario, { fix, tick_rate, latency_ms, loss, ...rest }) {
  const changed = structuredClone(scenario);
  const params = {};
  for (const [name, value] of Object.entries(rest)) {
    const [group, declared, scriptSwitch] = name.split(".");
    if (group === "input") {
      const keys = changed.characters[0].inputs.slice(scriptSwitch);
      const shift = value - keys[0].at;
      for (const key of keys) key.at += shift;
    } else if (scriptSwitch) changed.script[group][declared][scriptSwitch] = value;
    else params[name] = value;
  }
  if (tick_rate) changed.tick_rate = tick_rate;
  for (const client of changed.network?.clients ?? [])
    Object.assign(client, latency_ms !== undefined && { latency_ms }, loss !== undefined && { loss });
  for (const character of changed.characters)
    character.params = { ...character.params, ...(fix && scenario.fix.params), ...params };
  return changed;
}

/** The command line has no single move, but one tick of flight with no drag is the same safe move. */
function probeScenario(scenario, spawn, ends) {
  const numbers = ends.split(/[ ,]/).map(Number);
  const [character] = scenario.characters;
  const position = numbers.length > 3 ? numbers.slice(0, 3) : spawn;
  const velocity = numbers.slice(-3).map((value, axis) => value - position[axis]);
  const params = { ...character.params, fluid_friction: 0, max_fly_speed: 1000 };
  return {
    ...scenario,
    tick_rate: 1,
    duration: 1,
    characters: [{ ...character, position, velocity, mode: "flying", params }],
  };
}

function factsOf(scenario, attributes) {
  let frames;
  const explained = new Map();
  const [hero] = scenario.characters;
  const whole = (view = "authority", character = hero.name) =>
    (frames ??= simulate(scenario)).filter((frame) => frame.view === view && frame.character === character);
  // A reader sees nothing after the figure's last tick.
  const path = (view, character) => whole(view, character).filter(({ time }) => time <= attributes.lastSecond);
  const explanation = (tick, view = "authority") => {
    const key = `${tick} ${view}`;
    if (!explained.has(key))
      explained.set(
        key,
        JSON.parse(sweeplab(scenario, "explain", "--json", `--tick=${tick}`, `--view=${view}`).stdout),
      );
    return explained.get(key);
  };
  const entries = (tick, view) => explanation(tick, view).updates.flatMap((update) => update.entries);
  const views = ["authority", ...(scenario.network?.clients.map(({ name }) => name) ?? [])];
  const events = (tick, type, view) =>
    entries(tick, view)
      .map(({ event }) => event)
      .filter((event) => !type || event.type === type);
  const sweep = (tick, purpose) => events(tick, "sweep").find((event) => event.purpose === purpose);
  const says = (tick) =>
    entries(tick)
      .map(({ text }) => text)
      .join(" ");
  const shape = (which) => scenario.level.shapes.find(({ name }, index) => which === name || which === index);
  return {
    scenario,
    defaults,
    events,
    sweep,
    called: (tick) =>
      views
        .flatMap((view) => explanation(tick, view).calls)
        .flatMap(({ event, older }) => [event.function, ...(older?.split(", ") ?? [])]),
    says,
    shape,
    whole,
    views,
    path,
    moves: (tick, view) => explanation(tick, view).updates,
    set: { ...defaults, ...hero.params },
    rate: scenario.tick_rate ?? 60,
    latency: scenario.network?.clients[0].latency_ms,
    ghosts: attributes.ghosts?.split(" ").map(Number),
    given: (commands) => factsOf(withSettings(scenario, readCommands(commands).settings), attributes),
    get fixed() {
      return factsOf(withSettings(scenario, { fix: true }), attributes);
    },
    at: (tick, view, character) => path(view, character)[tick],
    end: (view) => path(view).at(-1),
    first: (test, view) => path(view).find(test).tick,
    count: (test, view) => path(view).filter(test).length,
    max: (measure, view) => Math.max(...path(view).map(measure)),
    jump: (view) =>
      Math.max(
        ...path(view)
          .slice(1)
          .map(({ position }, before) => distance(position, path(view)[before].position)),
      ),
    event: (tick, type, view) => events(tick, type, view)[0],
    length: (tick, purpose) => distance(sweep(tick, purpose).hit.trace_start, sweep(tick, purpose).hit.trace_end),
    quoted: (tick, pattern) => parseFloat(says(tick).match(pattern)[1]),
    angle: ({ impact_normal }) => degrees(Math.acos(impact_normal[2])),
    slope(which) {
      const [foot, top] = shape(which).points;
      return degrees(Math.atan2(top[2] - foot[2], top[0] - foot[0]));
    },
    probe: (ends = attributes.probe) =>
      factsOf(probeScenario(scenario, path()[0].position, ends), { ...attributes, lastSecond: Infinity }),
  };
}

export function figureFacts(attributes) {
  const file = attributes.preset ? `scenarios/${attributes.preset}.json` : `course/${attributes.src}`;
  const scenario = JSON.parse(readFileSync(file, "utf8"));
  return factsOf(scenario, { ...attributes, lastSecond: (attributes.to ?? Infinity) / (scenario.tick_rate ?? 60) });
}
