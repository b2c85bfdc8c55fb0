// Times dist/core.js beside the peers. The machine's speed drifts, so they take short turns.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mean, median, printTable } from "../report.mjs";
import { workloads } from "../workloads.mjs";
import { refuseDevelopmentBuild } from "../../scripts/development.mjs";

refuseDevelopmentBuild();

const ENGINES = ["Simulation", "World", "Jolt (SIMD)", "Jolt", "PhysX", "Rapier"];
const WORKLOADS = Object.keys(workloads);
const WARM_UPS = 2,
  RUNS = 5,
  TICKS_A_TURN = 300;

const children = ENGINES.map((engine) => fork(new URL("contestant.mjs", import.meta.url), [engine]));
for (const child of children) child.on("exit", (status) => status && process.exit(status));
await Promise.all(children.map((child) => once(child, "message")));

/* oxlint-disable no-await-in-loop -- Only one engine may work at a time. */

async function inTurn(...message) {
  const answers = [];
  for (const child of children) {
    child.send(message);
    answers.push((await once(child, "message"))[0].value);
  }
  return answers;
}

function summarise(runs) {
  // Runs are deterministic, so each tick's median over them drops the times when the process was descheduled.
  const tick = mean(runs[0].ticks.map((_, index) => median(runs.map((run) => run.ticks[index]))));
  return { tick, build: median(runs.map((run) => run.build)), path: runs[0].path };
}

const results = [];
for (const workload of WORKLOADS) {
  const [ticks] = await inTurn("load", workload),
    rounds = [];
  for (let round = 0; round < WARM_UPS + RUNS; round++) {
    await inTurn("build");
    for (let done = 0; done < ticks; done += TICKS_A_TURN)
      await inTurn("advance", Math.min(TICKS_A_TURN, ticks - done));
    rounds.push(await inTurn("finish"));
  }
  results.push(ENGINES.map((_, engine) => summarise(rounds.slice(WARM_UPS).map((round) => round[engine]))));
}
children.forEach((child) => child.kill());

function report(title, key, digits, withRatio) {
  const rows = WORKLOADS.map((name, workload) => {
    const all = results[workload].map((result) => result[key]);
    const [ours, theirs] = [all.slice(0, 2), all.slice(2)];
    return [
      name,
      ...all.map((value) => value.toFixed(digits)),
      ...(withRatio ? ours.map((own) => `${(Math.min(...theirs) / own).toFixed(1)}x`) : []),
    ];
  });
  printTable([title, ...ENGINES, ...(withRatio ? ["Fastest peer ÷ Simulation", "÷ World"] : [])], rows);
}

report("µs a tick", "tick", 2, true);
report("ms to build", "build", 1, true);
report("Metres run", "path", 0, false);
