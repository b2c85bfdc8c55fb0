// A log of the real game, kept as a ghost and compared again whenever the run changes.
import type { CompareChoice, Comparison } from "../../build/wasm/tools.js";
import type { Feature } from "../features/feature.js";
import type { Ghost } from "../lab/ghosts.js";
import type { Lab } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import { runJob } from "../tools/job.js";
import { GAME } from "./entry.js";
import { Latest, TextBox, TYPING_PAUSE } from "./work.js";

const EXAMPLE = `time,x,y,z
0.000,0.0,0.0,90.15

or

LogTemp: t=0.000 X=0.000 Y=0.000 Z=90.150`;

/** Milliseconds that the run must stay unchanged, so that steering or a slider does not start a job in each frame. */
const SETTLING = 500;

function ghostOf({ path: points, divergence }: Comparison): Ghost {
  const path = { length: points.length, time: (index: number) => points[index]![0], point: (index: number) => points[index]!.slice(1) as [number, number, number] };
  const mark = divergence && { at: divergence.theirs, text: `First divergence, ${divergence.time.toFixed(2)} s: the game is ${divergence.difference}` };
  return { label: "Game", path: () => path, mark };
}

export class Game implements Feature {
  readonly choice: Pick<CompareChoice, "tolerance" | "align" | "from_spawn"> = { tolerance: 1, align: "auto", from_spawn: false };
  readonly box = new TextBox("Log of the real game", EXAMPLE, () => this.compare(TYPING_PAUSE));
  readonly job: Latest<Comparison>;
  /** What the last comparison was of. */
  #run: Run | undefined;
  #state = "";

  constructor(readonly lab: Lab) {
    this.job = new Latest(lab);
    lab.layers.add(this);
  }

  #stateOf(run: Run): string {
    return `${run.revision} ${this.lab.followed} ${this.lab.inspectedView}`;
  }

  /** `keeping` is for a ghost that is on show, and may be removed before the result comes. */
  compare(delay = 0, keeping = false): void {
    const { lab, job } = this;
    const { run } = lab;
    if (!run) return;
    [this.#run, this.#state] = [run, this.#stateOf(run)];
    const ghost = lab.ghosts.get(GAME);
    if (ghost) ghost.mark = undefined;
    void job.start(async (signal) => {
      const bytes = await this.box.bytes();
      if (this.box.isEmpty || lab.run !== run || lab.fault) return undefined;
      return runJob("compareLog", [run.scenario(), bytes, { ...this.choice, view: lab.inspectedView, character: lab.followed }], { signal });
    }, delay).then(() => {
      if (job.busy || lab.run !== run || (keeping && !lab.ghosts.has(GAME))) return;
      if (job.result) lab.ghosts.set(GAME, ghostOf(job.result));
      else if (!keeping) lab.ghosts.delete(GAME);
      lab.changed();
    });
  }

  /** The ghost draws itself. Being a layer is how this hears of each new picture. */
  draw(): void {
    const { run, ghosts } = this.lab;
    if (run && ghosts.has(GAME) && (run !== this.#run || this.#stateOf(run) !== this.#state)) this.compare(SETTLING, true);
  }
}
