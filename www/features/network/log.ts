import type { NetFrame, Packet } from "../../engine/index.js";
import type { Run } from "../../state/run.js";

/** Seconds of frames that the core keeps, and so the furthest back that a packet can be described. */
export const KEPT_SECONDS = 8;
/** A fault that lasts makes ten a second, and only the latest are ever listed. */
const MAX_CORRECTIONS = 200;

export interface Correction {
  tick: number;
  view: number;
  character: number;
}

export function correctionsIn({ tick, samples }: NetFrame): Correction[] {
  return samples.flatMap((row, view) =>
    row.flatMap(({ corrected }, character) => (corrected ? [{ tick, view, character }] : [])),
  );
}

/** The page's copy of a run's network history, topped up from the core as the run goes on. */
class NetLog {
  /** Up to the present tick, oldest first. */
  frames: NetFrame[] = [];
  /** Oldest first. Those after the present tick stay, so that going back to one does not lose the rest. */
  corrections: Correction[] = [];
  /** The packets among `frames` that carry RPCs. */
  rpcs: Packet[] = [];
  /** Seconds: the longest that any packet read so far was on its way. */
  longestFlight = 0;
  #jumps = 0;

  constructor(run: Run) {
    run.rewritten.listen((from) => (this.corrections = this.corrections.filter(({ tick }) => tick < from)));
  }

  update(run: Run): void {
    if (this.#jumps !== run.jumps) [this.frames, this.rpcs] = [[], []];
    this.#jumps = run.jumps;
    const last = this.frames.at(-1)?.tick ?? 0;
    if (last === run.tick) return;

    const fresh = run.netFrames(last);
    this.frames = [...this.frames, ...fresh].slice(-Math.floor(KEPT_SECONDS * run.info.tick_rate));
    const sentSince = fresh.flatMap(({ packets }) => packets);
    const oldest = run.tick / run.info.tick_rate - KEPT_SECONDS;
    this.rpcs = [...this.rpcs, ...sentSince].filter(({ rpcs, sent }) => rpcs.length > 0 && sent > oldest);
    for (const { sent, arrivals } of sentSince) {
      for (const time of arrivals) this.longestFlight = Math.max(this.longestFlight, time - sent);
    }
    const first = fresh[0]?.tick ?? Infinity;
    this.corrections = [...this.corrections.filter(({ tick }) => tick < first), ...fresh.flatMap(correctionsIn)]
      .slice(-MAX_CORRECTIONS)
      .concat(this.corrections.filter(({ tick }) => tick > run.tick));
  }
}

const logs = new WeakMap<Run, NetLog>();

export function netLog(run: Run): NetLog {
  const log = logs.get(run) ?? new NetLog(run);
  logs.set(run, log);
  log.update(run);
  return log;
}
