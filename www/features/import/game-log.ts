// A run's log of the real game, drawn as a ghost and compared again whenever the run changes or grows.
import { runJob } from "../../engine/job.js";
import type { Comparison } from "../../engine/large-module.js";
import type { Ghost } from "../../overlays/ghosts.js";
import type { Layer } from "../../overlays/overlay.js";
import type { GameLog, Run } from "../../state/run.js";
import type { App } from "../app.js";
import { Latest } from "../files/latest.js";

const GAME = "Game";

/** Milliseconds that the run must stay unchanged, so that steering or a slider does not start a job in each frame. */
const SETTLING = 500;

function ghostOf({ path: points, divergence }: Comparison): Ghost {
  const path = {
    length: points.length,
    time: (index: number) => points[index]![0],
    point: (index: number) => points[index]!.slice(1) as [number, number, number],
  };
  const mark = divergence && {
    at: divergence.theirs,
    text: `First divergence, ${divergence.time.toFixed(2)} s: the game is ${divergence.difference}`,
  };
  return { label: GAME, path: () => path, mark };
}

class LogGhost implements Layer {
  readonly #job: Latest<Comparison>;
  /** What the ghost is of, or is about to be. */
  #subject: unknown[] = [];
  /** The run's last tick when it was compared, or infinity if it outlasted the log. */
  #reached = Infinity;

  constructor(readonly app: App) {
    this.#job = new Latest(app);
    app.layers.add(this);
    app.runs.opened.listen(() => (this.#subject = []));
  }

  #subjectOf(run: Run): unknown[] {
    return [run, run.log, run.revision, this.app.selection.followed, this.app.selection.inspectedView];
  }

  /** Rejects if the log can't be read. Gives nothing if the run is no longer open. */
  async compare(run: Run, { bytes, choice }: GameLog, signal: AbortSignal): Promise<Comparison | undefined> {
    const { runs, selection } = this.app;
    if (runs.working !== run) return undefined;
    return runJob(
      "compareLog",
      [run.pack(), bytes, { ...choice, view: selection.inspectedView, character: selection.followed }],
      { signal },
    );
  }

  /** Makes a log the run's own, now that it has been compared. */
  accept(run: Run, log: GameLog, comparison: Comparison): void {
    this.#job.cancel();
    run.setLog(log);
    this.#subject = this.#subjectOf(run);
    this.#reached = run.end;
    this.#show(run, comparison);
  }

  #show(run: Run, comparison: Comparison): void {
    if (comparison.path.at(-1)![0] * run.info.tick_rate < this.#reached) this.#reached = Infinity;
    this.app.ghosts.set(GAME, ghostOf(comparison));
  }

  /** The ghost draws itself. Being a layer is how this hears of each new picture. */
  draw(): void {
    const [{ runs, ghosts }, job] = [this.app, this.#job];
    const run = runs.current!;
    const [subject, { log }, ghost] = [this.#subjectOf(run), run, ghosts.get(GAME)];
    const isSame = subject.every((value, at) => value === this.#subject[at]);
    // A run that only grows does so in every frame, so it does not put off a job that is due.
    if (isSame && (!log || job.busy || run.end <= this.#reached)) return;
    this.#subject = subject;
    job.cancel();
    if (!log || log.choice.replays !== undefined) return void (ghosts.delete(GAME) && this.app.changed());
    if (ghost && !isSame) ghost.mark = undefined;
    const compare = (signal: AbortSignal) => {
      this.#reached = run.end;
      return this.compare(run, log, signal);
    };
    void job.start(compare, ghost || isSame ? SETTLING : 0).then(() => {
      if (this.#subject === subject && job.result) this.#show(run, job.result);
    });
  }
}

const known = new WeakMap<App, LogGhost>();

/** From the first call on, the open run's log is on show. */
export function gameLog(app: App): LogGhost {
  if (!known.has(app)) known.set(app, new LogGhost(app));
  return known.get(app)!;
}
