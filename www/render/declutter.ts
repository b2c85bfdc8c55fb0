import { clamp } from "../lib/vec.js";
import type { Rect } from "./lens.js";

export interface Request {
  key: string;
  x: number;
  y: number;
  width: number;
  height: number;
  priority: number;
  /** Sits on its anchor or not at all, as lettering on a map does. */
  pinned: boolean;
  /** It is never left out. Where there is no free place, it lies over a character or a control. */
  kept?: boolean;
}

/** Pixels kept clear around each label. */
const GAP = 3;
/** The most of a view that labels may cover, so that a small one still shows a picture. */
const MAX_COVER = 0.14;
const DIRECTIONS = [
  [1, -0.5],
  [1, 0.5],
  [-1, -0.5],
  [-1, 0.5],
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
] as const;
/** Places to try around an anchor, nearest first. */
const SLOTS = [14, 36, 62, 94, 134].flatMap((reach) => DIRECTIONS.map(([x, y]) => ({ x, y, reach })));

export function overlap(a: Rect, b: Rect, gap = 0): boolean {
  return (
    a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap && b.y < a.y + a.height + gap
  );
}

function boxAt({ x, y, width, height, pinned }: Request, slot: number, bounds: Rect): Rect {
  if (pinned) return { x: x - width / 2, y: y - height, width, height };
  const offset = SLOTS[slot]!;
  const left = x + offset.x * offset.reach + ((offset.x - 1) * width) / 2;
  return {
    x: clamp(left, bounds.x + GAP + 1, bounds.x + bounds.width - width - GAP - 1),
    y: y + offset.y * offset.reach + ((offset.y - 1) * height) / 2,
    width,
    height,
  };
}

/** Of all places in the view, the one that hides least, with other labels counting most. */
function leastBad(request: Request, bounds: Rect, obstacles: Rect[], taken: Rect[]): [slot: number, box: Rect] {
  const shared = (from: number, size: number, other: number, otherSize: number): number =>
    Math.max(Math.min(from + size, other + otherSize) - Math.max(from, other), 0);
  const all = SLOTS.map((_, slot) => {
    const box = boxAt({ ...request, pinned: false }, slot, bounds);
    box.y = clamp(box.y, bounds.y + GAP, bounds.y + bounds.height - box.height - GAP);
    const hidden = taken.reduce(
      (sum, { x, y, width, height }, at) =>
        sum +
        (at < obstacles.length ? 1 : 10) * shared(box.x, box.width, x, width) * shared(box.y, box.height, y, height),
      0,
    );
    return { slot, box, hidden };
  });
  const { slot, box } = all.reduce((best, each) => (each.hidden < best.hidden ? each : best));
  return [slot, box];
}

/** Places labels so that none overlaps another or an obstacle. What has no room is left out, least important first. */
export class Declutter {
  /** A label keeps its last slot while that is free, so that it does not hop about. */
  #slots = new Map<string, number>();

  place<T extends Request>(requests: T[], bounds: Rect, obstacles: Rect[]): { request: T; box: Rect }[] {
    const taken = [...obstacles];
    const slots = new Map<string, number>();
    const placed: { request: T; box: Rect }[] = [];
    const fits = (box: Rect) =>
      box.x >= bounds.x + GAP &&
      box.x + box.width <= bounds.x + bounds.width - GAP &&
      box.y >= bounds.y + GAP &&
      box.y + box.height <= bounds.y + bounds.height - GAP &&
      !taken.some((other) => overlap(box, other, GAP));

    let room = bounds.width * bounds.height * MAX_COVER;
    for (const request of requests.toSorted((a, b) => b.priority - a.priority)) {
      if (request.width * request.height > room && !request.kept) continue;
      const choices = request.pinned ? [0] : [this.#slots.get(request.key) ?? 0, ...SLOTS.keys()];
      const free = choices.find((choice) => fits(boxAt(request, choice, bounds)));
      if (free === undefined && !request.kept) continue;
      const [slot, box] =
        free === undefined ? leastBad(request, bounds, obstacles, taken) : [free, boxAt(request, free, bounds)];
      taken.push(box);
      room -= box.width * box.height;
      slots.set(request.key, slot);
      placed.push({ request, box });
    }
    this.#slots = slots;
    return placed;
  }
}
