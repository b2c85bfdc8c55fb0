// The packet diagram: a lane for each peer, and an arrow for each packet between them.
import type { Info, NetFrame, Packet, PacketKind } from "../../engine/index.js";
import { viewTitle } from "../../ui/names.js";
import { clamp } from "../../lib/vec.js";
import type { Band, Chart, Ink, Point } from "../../ui/chart.js";
import { type Correction, correctionsIn } from "./log.js";

/** In the order drawn, so that the rare lie over the routine. */
export const KINDS: Record<PacketKind, Ink & { title: string; head: "solid" | "open" | "none" }> = {
  state: { title: "State", tone: "muted", dash: [2, 2.5], alpha: 0.7, head: "none" },
  move: { title: "Move", tone: "move", alpha: 0.8, head: "solid" },
  ack: { title: "Ack", tone: "floor", width: 1.25, head: "open" },
  correction: { title: "Correction", tone: "refused", width: 2.25, head: "solid" },
  rpc: { title: "RPC", tone: "trigger", width: 2.25, dash: [7, 2.5], head: "open" },
};

/** CSS pixels. */
const HEAD = { length: 6, halfWidth: 2.25 };
const CROSS = 3;
const DIAMOND = 5.5;
/** An RPC's name: CSS pixels from its arrow, and at most across. */
const NAME = { gap: 8, room: 110 };
export const LANE_MARGIN = 10;
/** CSS pixels between a client's packets, under which arrows thin out and routine ones lose their heads. */
const CROWDED = 4;
/** CSS pixels by which a click may miss: about half a fingertip. */
const REACH = 10;
/** The share of the way that a lost packet is drawn. Where it was lost is not known. */
const LOST_AT = 0.6;

export interface PacketPlace {
  tick: number;
  index: number;
  packet: Packet;
}

interface Arrow extends PacketPlace {
  from: Point;
  to: Point;
  lost: boolean;
}

/** What was drawn, for clicks to find. */
export interface Marks {
  arrows: Arrow[];
  corrections: (Correction & { at: Point })[];
}

function head({ from, to }: Arrow, scale: number): Point[] {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [x, y] = [((to[0] - from[0]) / length) * scale, ((to[1] - from[1]) / length) * scale];
  const barb = (side: number): Point => [to[0] - x * HEAD.length + y * side, to[1] - y * HEAD.length - x * side];
  return [barb(HEAD.halfWidth), to, barb(-HEAD.halfWidth)];
}

const cross = ([x, y]: Point): Point[][] =>
  [-CROSS, CROSS].map((rise) => [
    [x - CROSS, y - rise],
    [x + CROSS, y + rise],
  ]);
const diamond = ([x, y]: Point, size: number): Point[] => [
  [x - size, y],
  [x, y - size],
  [x + size, y],
  [x, y + size],
  [x - size, y],
];
const shaft = ({ from, to }: Arrow): Point[] => [from, to];

function layOut(chart: Chart, frames: NetFrame[], info: Info, lanes: Map<number, number>): Marks {
  const marks: Marks = { arrows: [], corrections: [] };
  const { left, right } = chart.axis;
  for (const frame of frames) {
    frame.packets.forEach((packet, index) => {
      const [client, server] = [lanes.get(packet.view), lanes.get(0)!];
      if (client === undefined) return;
      const { link, link_down } = info.views[packet.view]!;
      const [start, end, conditions] = packet.direction === "up" ? [client, server, link] : [server, client, link_down];
      const from: Point = [chart.x(packet.sent), start];
      const lost = packet.arrivals.length === 0;
      const ends: Point[] = lost
        ? [[chart.x(packet.sent + ((conditions?.latency_ms ?? 0) / 1000) * LOST_AT), start + (end - start) * LOST_AT]]
        : packet.arrivals.map((time) => [chart.x(time), end]);
      for (const to of ends)
        if (to[0] >= left && from[0] <= right) marks.arrows.push({ tick: frame.tick, index, packet, from, to, lost });
    });
    const x = chart.x(frame.tick / info.tick_rate);
    if (x < left || x > right) continue;
    for (const correction of correctionsIn(frame)) {
      const y = lanes.get(correction.view);
      if (y !== undefined) marks.corrections.push({ ...correction, at: [x, y] });
    }
  }
  return marks;
}

function drawArrows(chart: Chart, arrows: Arrow[], crowded: boolean, strength: number): void {
  for (const [kind, ink] of Object.entries(KINDS)) {
    const some = arrows.filter(({ packet }) => packet.kind === kind);
    const quiet = crowded && (kind === "move" || kind === "state");
    const alpha = (ink.alpha ?? 1) * strength * (quiet ? 0.45 : 1);
    const width = (ink.width ?? 1) * (crowded && kind !== "rpc" ? 0.5 : 1);
    chart.stroke(some.map(shaft), { ...ink, alpha, width, dash: quiet ? [] : ink.dash });
    if (quiet || ink.head === "none") continue;
    const heads = some
      .filter(({ lost }) => !lost)
      .map((arrow) => head(arrow, (kind === "correction" && !crowded) || kind === "rpc" ? 1.5 : 1));
    if (ink.head === "solid") chart.fill(heads, { ...ink, alpha: strength });
    else chart.stroke(heads, { ...ink, alpha, width, dash: [] });
  }
  chart.stroke(
    arrows.filter(({ lost }) => lost).flatMap(({ to }) => cross(to)),
    { tone: "refused", width: crowded ? 1 : 1.5, alpha: strength },
  );
}

/** Names each RPC beside its arrow, unless that would cover the last name between the same lanes. */
function nameRpcs(chart: Chart, arrows: Arrow[]): void {
  const taken = new Map<number, number>();
  for (const { packet, from, to } of arrows.filter((arrow) => arrow.packet.rpcs.length > 0)) {
    const [x, y] = [(from[0] + to[0]) / 2 + NAME.gap, (from[1] + to[1]) / 2];
    if (x < (taken.get(packet.view) ?? chart.axis.left)) continue;
    const text = packet.rpcs.join(", ");
    const width = Math.min(chart.context.measureText(text).width, NAME.room);
    const corners: Point[] = [
      [x - 2, y - 7],
      [x + width + 2, y - 7],
      [x + width + 2, y + 7],
      [x - 2, y + 7],
    ];
    chart.fill([corners], { tone: "card", alpha: 0.9 });
    chart.text(text, [x, y], { tone: "trigger", weight: 600, room: NAME.room });
    taken.set(packet.view, x + width + NAME.gap);
  }
}

/** `views` are the lanes, from the top. */
export function drawDiagram(
  chart: Chart,
  band: Band,
  frames: NetFrame[],
  info: Info,
  views: number[],
  chosen: {
    packet: PacketPlace | undefined;
    correction: { tick: number; character: number } | undefined;
  },
): Marks {
  const { left, right, now } = chart.axis;
  const gap = (band.height - 2 * LANE_MARGIN) / (views.length - 1);
  const lanes = new Map(views.map((view, at) => [view, Math.round(band.top + LANE_MARGIN + at * gap) + 0.5]));
  for (const [view, y] of lanes) {
    chart.stroke(
      [
        [
          [left, y],
          [right, y],
        ],
      ],
      { tone: "edge" },
    );
    chart.text(viewTitle(info.views[view]!), [0, y], { tone: "ink", weight: 600, room: left - 6 });
  }
  const marks = layOut(chart, frames, info, lanes);
  const sends = frames.reduce(
    (sum, { packets }) => sum + packets.filter(({ view, direction }) => direction === "up" && lanes.has(view)).length,
    0,
  );
  const perSecond = (sends * info.tick_rate) / frames.length / (views.length - 1);
  const crowded = chart.pixelsPerSecond / perSecond < CROWDED;
  const present = Math.min(chart.x(now), right);
  chart.clipped(left, present, () => drawArrows(chart, marks.arrows, crowded, chosen.packet ? 0.55 : 1));
  // What is still on its way is faint.
  chart.clipped(present, right, () =>
    drawArrows(
      chart,
      marks.arrows.filter(({ to }) => to[0] > present),
      crowded,
      0.3,
    ),
  );
  chart.clipped(left, right, () => {
    nameRpcs(chart, marks.arrows);
    const picked = marks.arrows.filter(
      ({ tick, index }) => tick === chosen.packet?.tick && index === chosen.packet.index,
    );
    chart.stroke(picked.map(shaft), { tone: "card", width: 7 });
    chart.stroke(
      picked.flatMap((arrow) => [shaft(arrow), ...(arrow.lost ? cross(arrow.to) : [head(arrow, 1.5)])]),
      { tone: "ink", width: 2.25 },
    );
  });
  for (const { at, tick, character } of marks.corrections) {
    chart.fill([diamond(at, DIAMOND)], { tone: "refused" });
    const explained = tick === chosen.correction?.tick && character === chosen.correction.character;
    chart.stroke([diamond(at, explained ? DIAMOND + 2 : DIAMOND)], {
      tone: explained ? "ink" : "card",
      width: explained ? 1.5 : 1,
    });
  }
  return marks;
}

function missBy([x, y]: Point, { from, to }: Arrow): number {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const along = clamp(((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy), 0, 1);
  return Math.hypot(from[0] + dx * along - x, from[1] + dy * along - y);
}

function nearest<T>(all: T[], miss: (each: T) => number): T | undefined {
  return all.filter((each) => miss(each) <= REACH).toSorted((a, b) => miss(a) - miss(b))[0];
}

export const correctionAt = (marks: Marks, [x, y]: Point): Correction | undefined =>
  nearest(marks.corrections, ({ at }) => Math.hypot(at[0] - x, at[1] - y));

export const packetAt = (marks: Marks, point: Point): PacketPlace | undefined =>
  nearest(marks.arrows, (arrow) => missBy(point, arrow));
