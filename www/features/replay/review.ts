// The verdict on the open run's recording, worked out again whenever the settings or the level change.
import { runJob } from "../../engine/job.js";
import type { Replay } from "../../engine/large-module.js";
import type { Layer, Scene } from "../../overlays/overlay.js";
import type { Sketch } from "../../render/sketch.js";
import type { Run } from "../../state/run.js";
import type { App } from "../app.js";
import { Latest } from "../files/latest.js";
import { bands } from "../timeline/bands.js";
import { drawReplay } from "./marks.js";

/** Milliseconds that the run must stay unchanged, so that a slider does not start a job in each frame. */
const SETTLING = 250;

/** The camera for one update's two steps: degrees down, and capsule half heights away. */
const CLOSE = { pitch: 28, range: 6 };

export class Review implements Layer {
  readonly job: Latest<Replay>;
  #subject: unknown[] = [];

  constructor(readonly app: App) {
    this.job = new Latest(app);
    app.layers.add(this);
    app.runs.opened.listen(() => {
      this.job.cancel();
      [this.#subject, this.job.result, this.job.error] = [[], undefined, undefined];
    });
  }

  accept(run: Run, replay: Replay): void {
    this.job.cancel();
    [this.job.result, this.#subject] = [replay, [run, run.log, run.revision]];
    this.#mark(run);
  }

  #mark(run: Run): void {
    const episodes = this.job.result?.episodes ?? [];
    bands.set(
      run,
      episodes.map(({ first, last }) => ({ from: first - 1, to: last })),
    );
    this.app.changed();
  }

  /** Pauses at a row, close enough to see both steps. */
  show(row: number): void {
    const { playback, camera, runs, selection } = this.app;
    const halfHeight = runs.current!.spawns[selection.followed]!.capsule.half_height;
    playback.setPlaying(false);
    playback.travel(row);
    camera.adopt({ pitch: CLOSE.pitch, distance: CLOSE.range * halfHeight }, halfHeight);
  }

  follow(run: Run): void {
    const [subject, { log }] = [[run, run.log, run.revision], run];
    if (subject.every((value, at) => value === this.#subject[at])) return;
    this.#subject = subject;
    if (log?.choice.replays === undefined) {
      this.job.cancel();
      this.job.result = undefined;
      return this.#mark(run);
    }
    const { replays, tolerance } = log.choice;
    void this.job
      .start((signal) => runJob("replayOf", [run.pack(), log.bytes, replays, tolerance], { signal }), SETTLING)
      .then(() => this.#subject === subject && this.#mark(run));
  }

  /** Being a layer is also how this hears of each new picture. */
  draw(sketch: Sketch, scene: Scene): void {
    this.follow(scene.run);
    if (this.job.result && !this.job.busy) drawReplay(sketch, scene, this.job.result);
  }
}

const known = new WeakMap<App, Review>();

/** From the first call on, the open run's recording is judged and drawn. */
export function reviewOf(app: App): Review {
  if (!known.has(app)) known.set(app, new Review(app));
  return known.get(app)!;
}
