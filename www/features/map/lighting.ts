// Which of a card's stations a tick went through.
import type { Function as Name, TraceEntry } from "../../engine/index.js";
import type { Card, Station } from "./graph.js";

/** For each station, the entries that are calls of it. A call that the card leaves out is looked through. */
export function visits({ stations }: Card, entries: TraceEntry[]): Map<Station, number[]> {
  const found = new Map<Station, number[]>();
  /** For each depth, the stations that a call there may be. */
  const expected: Station[][] = [stations];
  entries.forEach(({ event, depth }, index) => {
    if (event.type !== "enter") return;
    const station = expected[depth]!.find(({ name }) => name === event.function);
    if (station) found.set(station, [...(found.get(station) ?? []), index]);
    expected[depth + 1] = station?.calls ?? expected[depth]!;
  });
  return found;
}

/** The first station of that name. */
export function stationNamed(stations: Station[], wanted: Name): Station | undefined {
  return stations.map((each) => (each.name === wanted ? each : stationNamed(each.calls, wanted))).find(Boolean);
}
