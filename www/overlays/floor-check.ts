import type { FloorVerdict } from "../engine/index.js";
import { type EventOf, type PastEvent } from "../state/past-moves.js";
import type { Tone } from "../lib/palette.js";
import type { Scene } from "./overlay.js";
import { toneOf } from "./purposes.js";

/** Seconds for which the check that lost the floor stays on show. */
export const LOST_FLOOR_LIFE = 1.2;

export const VERDICTS: Record<FloorVerdict, { text: string; tone: Tone }> = {
  walkable: { text: "Walkable", tone: "floor" },
  found_by_line: { text: "Found by line trace", tone: "floor" },
  perched: { text: "Perched", tone: "perch" },
  perch_refused: { text: "Too far out to perch", tone: "refused" },
  too_steep: { text: "Too steep", tone: "refused" },
  penetrating: { text: "Penetrating", tone: "refused" },
  none: { text: "No floor", tone: "refused" },
};

/** One FindFloor, with the queries that it made. */
export interface FloorCheck extends PastEvent<"floor"> {
  queries: EventOf<"sweep" | "line">[];
  /** From the newest tick, and not kept from before a fall. */
  current: boolean;
}

function queriesOf({ move, index }: PastEvent<"floor">): FloorCheck["queries"] {
  const queries: FloorCheck["queries"] = [];
  const { depth } = move.entries[index]!;
  for (let at = index - 1; at >= 0; at--) {
    const entry = move.entries[at]!;
    if (entry.depth < depth || entry.event.type === "floor") break;
    if (
      (entry.event.type === "sweep" || entry.event.type === "line") &&
      ["floor", "perch"].includes(toneOf(entry.event.purpose))
    ) {
      queries.unshift(entry.event);
    }
  }
  return queries;
}

/** The check to show: this tick's, or in the air the recent one that began the fall. */
export function floorCheck({ past }: Scene): FloorCheck | undefined {
  const last = past.findLast((update) => update.holds("floor"));
  const check = last?.events("floor").at(-1);
  const current = check?.tick === past.at(-1)?.tick;
  if (!check || (!current && (check.event.floor.walkable || check.age > LOST_FLOOR_LIFE))) return undefined;
  return { ...check, age: check.age, queries: queriesOf(check), current };
}

export const gapOf = ({ floor }: Pick<EventOf<"floor">, "floor">): number =>
  floor.line_trace ? floor.line_dist : floor.floor_dist;
