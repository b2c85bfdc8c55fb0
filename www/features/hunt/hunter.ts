// A hunt's state: the search, its report, and the runs that were opened from it.
import type { Finding, HuntProgress, HuntReport, Level } from "../../engine/large-module.js";
import { openRun } from "../../state/open.js";
import type { Stores } from "../../state/stores.js";
import type { Run } from "../../state/run.js";
import { runJob } from "../../engine/job.js";
import { add, distance, type Vec } from "../../lib/vec.js";
import { Task } from "./task.js";

export const EFFORTS = [
  { name: "Quick", ticks: 100_000 },
  { name: "Thorough", ticks: 500_000 },
  { name: "Exhaustive", ticks: 3_000_000 },
];

/** Degrees below the horizon, steep enough to see into a pit, and distances in capsule half-heights. */
const CLOSE = { pitch: 38, range: 12 };
const OVERVIEW = { pitch: 50, range: 15 };
/** Camera distance for each centimetre of the diagonal of what is shown. It leaves room for the cards in the corners. */
const OVERVIEW_REACH = 2.2;

export interface Hunted {
  report: HuntReport;
  /** The run that was searched, with its level and its `setup()` as they then were. */
  run: Run;
  level: Level;
  setup: string;
}

export class Hunter {
  ticks = EFFORTS[1]!.ticks;
  seed = 0;
  hunted: Hunted | undefined;
  showsGround = true;
  /** Findings that no bot walked to are less often real, so they start folded away. */
  showsUnreached = false;
  /** The finding under the pointer. */
  pointed: Finding | undefined;
  /** The finding that a run shows. */
  readonly opened = new WeakMap<Run, Finding>();
  readonly search: Task<HuntProgress>;

  constructor(readonly stores: Stores) {
    this.search = new Task(stores, "The hunt failed: ");
  }

  /** The report's finding that a run shows, if any. */
  findingOf(run: Run): Finding | undefined {
    return this.hunted?.report.findings.find((finding) => finding === this.opened.get(run));
  }

  /** Those that are not folded away. They come first in the report, so they keep their numbers. */
  get shown(): Finding[] {
    return this.hunted?.report.findings.filter(({ reached }) => reached || this.showsUnreached) ?? [];
  }

  /** Whether the report is about this run's level. */
  concerns(run: Run): boolean {
    return run === this.hunted?.run || this.findingOf(run) !== undefined;
  }

  async start(run: Run): Promise<void> {
    const [{ runs, playback, changed }, scenario, setup, level] = [this.stores, run.pack(), run.setup(), run.level()];
    const report = await this.search.start((options) => runJob("hunt", [scenario, this.ticks, this.seed], options));
    if (!report) return level.free();
    this.clear();
    this.hunted = { report, run, setup, level };
    // A player keeps the camera.
    if (runs.current === run && !(playback.playing && run.driven.size > 0)) this.overview();
    changed();
  }

  clear(): void {
    this.hunted?.level.free();
    this.hunted = undefined;
    this.stores.changed();
  }

  /** Opens a finding's scenario. The run that was there is kept, unless it is another finding. */
  async open(finding: Finding): Promise<void> {
    const { stores, hunted, opened } = this;
    const opening = {
      name: "the finding",
      origin: { repeatable: true, finite: true },
      keep: !opened.has(stores.runs.current!),
      prepare: (run: Run) => opened.set(run, finding),
    };
    if (await openRun(stores, opening, () => hunted!.level.open(finding.run))) this.#look(undefined, CLOSE);
  }

  /** Turns the camera to a finding, and leaves the run alone. */
  show({ position }: Finding): void {
    this.#look(position, CLOSE);
    this.stores.camera.show(position);
  }

  /** Shows every listed finding, or with none, the ground that was covered. */
  overview(): void {
    const [{ ground }, findings] = [this.hunted!.report, this.shown];
    const points: Vec[] = findings.length > 0 ? findings.map(({ position }) => position) : ground;
    const corner = (pick: typeof Math.min) =>
      points.reduce((a, b): Vec => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]);
    const [low, high] = [corner(Math.min), corner(Math.max)];
    this.#look(add(add([0, 0, 0], low, 0.5), high, 0.5), OVERVIEW, distance(low, high) * OVERVIEW_REACH);
  }

  /** With no focus, it follows the character. */
  #look(focus: Vec | undefined, { pitch, range }: typeof CLOSE, least = 0): void {
    const { runs, camera, changed } = this.stores;
    const halfHeight = runs.current!.spawns[0]!.capsule.half_height;
    const spec = { pitch, distance: Math.max(range * halfHeight, least) };
    camera.adopt(focus ? { ...spec, mode: "orbit", focus: [...focus] } : spec, halfHeight);
    changed();
  }
}
