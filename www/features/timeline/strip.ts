// Paints a character's track: the ruler, the band of modes, the marks and the plots.
import type { Mark } from "../../engine/index.js";
import type { Track } from "../../state/track.js";
import type { Chart, Point } from "../../ui/chart.js";
import { MARKS, MODES } from "./marks.js";
import { modeTitle } from "../../ui/names.js";

/** CSS pixels. */
export const ROWS = { ruler: 14, band: 13, marks: 16, plot: 32 };
export const HEAD_HEIGHT = ROWS.ruler + ROWS.band + ROWS.marks;

/** `least` is the smallest span that fills a plot, so that rounding is not magnified into hills. */
export const PLOTS = [
  { column: "speed", title: "Speed", unit: "cm/s", digits: 0, least: 100, tone: "move" },
  { column: "z", title: "Height", unit: "cm", digits: 1, least: 20, tone: "ink" },
  { column: "gap", title: "Floor gap", unit: "cm", digits: 2, least: 1.5, tone: "floor" },
] as const;

/** Centimetres: the gap within which a walking capsule is left alone. */
const GAP_BAND = [1.9, 2.4];
/** Centimetres. A step down leaves a far wider gap for one tick, which would flatten the rest. */
const GAP_CEILING = 4;
/** CSS pixels: a mark's half size, the room that a label of the ruler needs, and that a mode's name needs. */
const MARK_SIZE = 4;
const LABEL_ROOM = 70;
const NAME_ROOM = 56;
/** Seconds between labels of the ruler. */
const STEPS = [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600, 14_400];

const box = (left: number, right: number, top: number, bottom: number): Point[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

function drawRuler(chart: Chart, height: number): void {
  const { from, to } = chart.axis;
  const step = STEPS.find((each) => each * chart.pixelsPerSecond >= LABEL_ROOM) ?? STEPS.at(-1)!;
  for (let count = Math.ceil(from / step); count * step <= to; count++) {
    const [time, x] = [count * step, chart.x(count * step)];
    chart.stroke(
      [
        [
          [x, 2],
          [x, height],
        ],
      ],
      { tone: "rule", alpha: 0.8 },
    );
    const text =
      step >= 10 && time >= 60
        ? `${Math.floor(time / 60)}:${String(time % 60).padStart(2, "0")}`
        : `${Number(time.toFixed(2))} s`;
    if (chart.axis.right - x > LABEL_ROOM / 2) chart.text(text, [x + 4, ROWS.ruler / 2]);
  }
}

function drawModes(chart: Chart, track: Track, first: number, last: number, names?: string[]): void {
  for (let start = first, tick = first + 1; start <= last; tick++) {
    if (tick <= last && track.value(tick, "mode") === track.value(start, "mode")) continue;
    const [left, right, band] = [
      Math.max(chart.x(track.time(start)), 0),
      chart.x(track.time(Math.min(tick, last))),
      track.mode(start),
    ];
    chart.fill([box(left, right, ROWS.ruler, ROWS.ruler + ROWS.band)], {
      tone: MODES[band.mode],
      alpha: band.mode === "walking" ? 0.2 : 0.45,
    });
    if (right - left > NAME_ROOM)
      chart.text(modeTitle(band, names), [left + 4, ROWS.ruler + ROWS.band / 2], {
        tone: "ink",
        room: right - left - 6,
      });
    start = tick;
  }
}

function drawMarks(chart: Chart, track: Track, first: number, last: number, chosen: Mark): void {
  const [y, places] = [ROWS.ruler + ROWS.band + ROWS.marks / 2, new Map<Mark, number[]>()];
  for (let tick = first; tick <= last; tick++) {
    if (track.value(tick, "marks") === 0) continue;
    for (const mark of track.marksAt(tick)) {
      const [x, known] = [chart.x(track.time(tick)), places.get(mark) ?? []];
      if (x - (known.at(-1) ?? -Infinity) >= MARK_SIZE) known.push(x);
      places.set(mark, known);
    }
  }
  // The chosen kind is painted last, so that nothing hides it.
  for (const [mark, xs] of [...places].toSorted(([a], [b]) => Number(a === chosen) - Number(b === chosen))) {
    const shapes = xs.map((x) => MARKS[mark].shape.map(([dx, dy]): Point => [x + dx * MARK_SIZE, y + dy * MARK_SIZE]));
    chart.stroke(
      shapes.map((shape) => [...shape, shape[0]!]),
      { tone: "card", width: 2 },
    );
    chart.fill(shapes, { tone: MARKS[mark].tone });
  }
}

function drawPlot(chart: Chart, track: Track, first: number, last: number, index: number): void {
  const { column, least, tone } = PLOTS[index]!;
  const [top, bottom] = [HEAD_HEIGHT + index * ROWS.plot, HEAD_HEIGHT + (index + 1) * ROWS.plot];
  let [low, high] = column === "gap" ? (GAP_BAND as [number, number]) : [column === "speed" ? 0 : Infinity, -Infinity];
  // Each pixel column keeps its least and greatest value, so that no spike is lost.
  const lines: Point[][] = [[]];
  const stride = Math.max(1, Math.floor(track.rate / chart.pixelsPerSecond));
  for (let start = first - (first % stride); start <= last; start += stride) {
    let [min, max] = [Infinity, -Infinity];
    for (let tick = start; tick < start + stride && tick <= last; tick++) {
      const value = Math.min(track.value(tick, column), column === "gap" ? GAP_CEILING : Infinity);
      if (value < min) min = value;
      if (value > max) max = value;
    }
    const [x, line] = [chart.x(track.time(start)), lines.at(-1)!];
    if (min > max) {
      if (line.length > 0) lines.push([]);
      continue;
    }
    const rising = min >= (line.at(-1)?.[1] ?? min);
    line.push([x, rising ? min : max]);
    if (max > min) line.push([x, rising ? max : min]);
    [low, high] = [Math.min(low, min), Math.max(high, max)];
  }
  const span = Math.max(high - low, least);
  const base = column === "gap" ? (low + high - span) / 2 : low;
  const y = (value: number): number => bottom - 4 - ((value - base) / span) * (ROWS.plot - 8);
  chart.stroke(
    [
      [
        [0, top + 0.5],
        [chart.axis.right, top + 0.5],
      ],
    ],
    { tone: "rule" },
  );
  if (column === "gap") chart.fill([box(0, chart.axis.right, y(GAP_BAND[1]!), y(GAP_BAND[0]!))], { tone, alpha: 0.15 });
  chart.stroke(
    lines.map((line) => line.map(([x, value]): Point => [x, y(value)])),
    { tone, width: 1.25 },
  );
}

/** CSS pixels. A band of one tick in a long recording must still show. */
const LEAST_BAND = 3;

/** Tints the whole height, and underlines the ruler, so that colour is not the only sign. */
export function drawBands(chart: Chart, rate: number, ticks: { from: number; to: number }[]): void {
  const spans = ticks.map(({ from, to }) => {
    const left = chart.x(from / rate);
    return [left, Math.max(chart.x(to / rate), left + LEAST_BAND)] as const;
  });
  chart.fill(
    spans.map(([left, right]) => box(left, right, 0, chart.context.canvas.height)),
    { tone: "ghost", alpha: 0.16 },
  );
  chart.fill(
    spans.map(([left, right]) => box(left, right, ROWS.ruler - LEAST_BAND, ROWS.ruler)),
    { tone: "ghost" },
  );
}

export function drawStrip(chart: Chart, track: Track, chosen: Mark, plots: boolean, modeNames?: string[]): void {
  const first = Math.max(Math.floor(chart.axis.from * track.rate), 0);
  const last = Math.min(Math.ceil(chart.axis.to * track.rate), track.length - 1);
  drawRuler(chart, chart.context.canvas.height);
  drawModes(chart, track, first, last, modeNames);
  drawMarks(chart, track, first, last, chosen);
  if (plots) PLOTS.forEach((_, index) => drawPlot(chart, track, first, last, index));
}
