// A tick's entries as nested lines. A folded entry has none: its children take its place.
import type { TraceEntry } from "../../engine/index.js";

export interface Line {
  /** Its entry, and the first that is not within it. */
  index: number;
  end: number;
  /** The folded calls that led to it, outermost first. */
  way: TraceEntry[];
  within: Line[];
}

export function outline(entries: TraceEntry[], isShown: (index: number) => boolean): Line[] {
  const top: Line[] = [];
  /** For each depth: the call that is open there, and its line if it has one. */
  const path: { entry: TraceEntry; line: Line | undefined }[] = [];
  entries.forEach((entry, index) => {
    path.length = entry.depth;
    for (const { line } of path) if (line) line.end = index + 1;
    const outer = path.findLastIndex(({ line }) => line);
    const way = entry.event.type === "enter" ? path.slice(outer + 1).map((each) => each.entry) : [];
    const line = isShown(index) ? { index, end: index + 1, way, within: [] } : undefined;
    if (line) (path[outer]?.line?.within ?? top).push(line);
    path.push({ entry, line });
  });
  return top;
}
