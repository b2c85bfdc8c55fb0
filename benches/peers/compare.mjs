// Times dist/core.js beside the peers. The machine's speed drifts, so engines and workloads all take short turns.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mean, median, printTable } from "../report.mjs";
import { workloads } from "../workloads.mjs";

const ENGINES = ["SweepLab", "Jolt (SIMD)", "Jolt", "PhysX", "Rapier"];
const WORKLOADS = Object.keys(workloads);
const WARM_UPS = 2, RUNS = 5, TICKS_A_TURN = 300;

const children = ENGINES.map((engine) => fork(new URL("contestant.mjs", import.meta.url), [engine]));
for (const child of children) child.on("exit", (status) => status && process.exit(status));
await Promise.all(children.map((child) => once(child, "message")));

/** Gives each engine's answer for each workload. */
async function inTurn(command, ...values) {
  const answers = ENGINES.map(() => []);
  for (const workload of WORKLOADS) {
    for (const [engine, child] of children.entries()) {
      child.send([command, workload, ...values]);
      // oxlint-disable-next-line no-await-in-loop -- Only one may work at a time.
      answers[engine].push((await once(child, "message"))[0].value);
    }
  }
  return answers;
}

const ticks = Math.min(...(await inTurn("load")).flat()), rounds = [];
for (let round = 0; round < WARM_UPS + RUNS; round++) {
  /* oxlint-disable no-await-in-loop */
  await inTurn("build");
  for (let done = 0; done < ticks; done += TICKS_A_TURN) await inTurn("advance", Math.min(TICKS_A_TURN, ticks - done));
  rounds.push(await inTurn("finish"));
  /* oxlint-enable no-await-in-loop */
}
children.forEach((child) => child.kill());

const results = ENGINES.map((_, engine) => WORKLOADS.map((_name, workload) => {
  const runs = rounds.slice(WARM_UPS).map((round) => round[engine][workload]);
  // Runs are deterministic, so each tick's median over them drops the times when the process was descheduled.
  const tick = mean(runs[0].ticks.map((_time, index) => median(runs.map((run) => run.ticks[index]))));
  return { tick, build: median(runs.map((run) => run.build)), path: runs[0].path };
}));

function report(title, key, digits, withRatio) {
  const rows = WORKLOADS.map((name, workload) => {
    const [ours, ...theirs] = results.map((result) => result[workload][key]);
    return [name, ...[ours, ...theirs].map((value) => value.toFixed(digits)), ...(withRatio ? [`${(Math.min(...theirs) / ours).toFixed(1)}x`] : [])];
  });
  printTable([title, ...ENGINES, ...(withRatio ? ["Fastest peer ÷ SweepLab"] : [])], rows);
}

report("µs a tick", "tick", 2, true);
report("ms to build", "build", 1, true);
report("Metres run", "path", 0, false);
const cost = (name) => results[0][WORKLOADS.indexOf(name)].tick;
console.log(`A tick on 500,000 triangles costs ${(cost("terrain-500k") / cost("terrain-20k")).toFixed(2)} times one on 20,000.\n`);
