// Which corrections the Network tab lists.
import type { Run } from "../../state/run.js";
import { type Correction, netLog } from "./log.js";

/** Two rows of buttons. */
const LISTED = 8;
/** Seconds. The server spaces its corrections about 0.1 s apart, so a longer quiet than this ends a burst. */
const BURST_GAP = 0.4;

export interface Listed extends Correction {
  opensBurst: boolean;
}

/** The tick of the correction before this one in its burst. The timeline knows of those that the log has dropped. */
function earlierInBurst(run: Run, character: number): (tick: number) => number | undefined {
  const [track, gap] = [run.track(character), BURST_GAP * run.info.tick_rate];
  return (tick) => {
    for (let at = tick - 1; at >= tick - gap; at--) if (track.begins(at, "correction")) return at;
    return undefined;
  };
}

/** Those around the present, and the first of each one's burst: the rest are often only its echoes. */
export function listedCorrections(run: Run): Listed[] {
  const all = netLog(run).corrections;
  // A click on an earlier one must not push the later ones out of the list.
  const next = all.findIndex(({ tick }) => tick > run.tick);
  const recent = all.slice(0, next < 0 ? undefined : next + LISTED - 1).slice(-LISTED);
  const listed = recent.flatMap((correction, index): Listed[] => {
    const earlier = earlierInBurst(run, correction.character);
    let first = earlier(correction.tick);
    const own = { ...correction, opensBurst: first === undefined };
    if (first === undefined || recent.findIndex(({ character }) => character === correction.character) < index)
      return [own];
    for (let tick: number | undefined = first; tick !== undefined; tick = earlier(tick)) first = tick;
    return [{ ...correction, tick: first, opensBurst: true }, own];
  });
  // The oldest echoes make room, but never the one that is on show.
  while (listed.length > LISTED) {
    const echo = listed.findIndex(({ opensBurst, tick }) => !opensBurst && tick !== run.tick);
    listed.splice(Math.max(echo, 0), 1);
  }
  return listed.toSorted((a, b) => a.tick - b.tick);
}
