// A hunt's state: the search, its report, and the runs that were opened from it.
import type { Finding, HuntProgress, HuntReport } from "../../build/wasm/tools.js";
import { openText } from "../lab/files.js";
import type { Lab } from "../lab/lab.js";
import type { Origin, Run } from "../lab/run.js";
import { runJob } from "../tools/job.js";
import { add, distance, type Vec } from "../vec.js";
import { Task } from "./task.js";

export const EFFORTS = [{ name: "Quick", ticks: 100_000 }, { name: "Thorough", ticks: 500_000 }, { name: "Exhaustive", ticks: 3_000_000 }];

/** Degrees below the horizon, steep enough to see into a pit, and distances in capsule half-heights. */
const CLOSE = { pitch: 38, range: 12 };
const OVERVIEW = { pitch: 50, range: 15 };
/** Camera distance for each centimetre of the diagonal of what is shown. It leaves room for the cards in the corners. */
const OVERVIEW_REACH = 2.2;

export interface Hunted {
  report: HuntReport;
  /** The scenario that was searched, and the run that it was taken from. */
  scenario: string;
  origin: Origin;
  source: string;
}

export class Hunter {
  ticks = EFFORTS[1]!.ticks;
  seed = 0;
  hunted: Hunted | undefined;
  showsGround = true;
  /** The finding under the pointer. */
  pointed: Finding | undefined;
  /** The finding that a run shows. An origin outlasts restarts and edits. */
  readonly opened = new WeakMap<Origin, Finding>();
  readonly search: Task<HuntProgress>;
  readonly #opening: Task<never>;

  constructor(readonly lab: Lab) {
    this.search = new Task(lab, "The hunt failed: ");
    this.#opening = new Task(lab, "Could not open the finding: ");
  }

  /** The report's finding that a run shows, if any. */
  findingOf({ origin }: Run): Finding | undefined {
    return this.hunted?.report.findings.find((finding) => finding === this.opened.get(origin));
  }

  /** Whether the report is about this run's level. */
  concerns(run: Run): boolean {
    return run.origin === this.hunted?.origin || this.findingOf(run) !== undefined;
  }

  async start(run: Run): Promise<void> {
    const [{ lab }, { origin, source }, scenario] = [this, run, run.scenario()];
    const report = await this.search.start((options) => runJob("hunt", [scenario, this.ticks, this.seed], options));
    if (!report) return;
    this.hunted = { report, scenario, origin, source };
    // A player keeps the camera.
    if (lab.run?.origin === origin && !(lab.playing && lab.run.driven.size > 0)) this.overview();
    lab.changed();
  }

  /** Opens a finding's scenario. The run that was there is kept, unless it is another finding. */
  async open(finding: Finding): Promise<void> {
    const { lab, hunted } = this;
    const source = await this.#opening.start((options) => runJob("onLevelOf", [finding.run, hunted!.scenario], options));
    if (!source) return;
    const origin: Origin = { repeatable: true, finite: true };
    this.opened.set(origin, finding);
    if (lab.run && !this.opened.has(lab.run.origin)) lab.run.origin.repeatable = false;
    if (await openText(lab, "the finding", () => source, origin)) this.#look(undefined, CLOSE);
  }

  /** Turns the camera to a finding, and leaves the run alone. */
  show({ position }: Finding): void {
    this.#look(position, CLOSE);
  }

  /** Shows every finding, or with none, the ground that was covered. */
  overview(): void {
    const { ground, findings } = this.hunted!.report;
    const points: Vec[] = findings.length > 0 ? findings.map(({ position }) => position) : ground;
    const corner = (pick: typeof Math.min) => points.reduce((a, b): Vec => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]);
    const [low, high] = [corner(Math.min), corner(Math.max)];
    this.#look(add(add([0, 0, 0], low, 0.5), high, 0.5), OVERVIEW, distance(low, high) * OVERVIEW_REACH);
  }

  /** With no focus, it follows the character. */
  #look(focus: Vec | undefined, { pitch, range }: typeof CLOSE, least = 0): void {
    const { lab } = this;
    const halfHeight = lab.run!.spawns[0]!.capsule.half_height;
    const spec = { pitch, distance: Math.max(range * halfHeight, least) };
    lab.camera.adopt(focus ? { ...spec, mode: "orbit", focus: [...focus] } : spec, halfHeight);
    lab.changed();
  }
}
