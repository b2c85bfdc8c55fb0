// The plots under the packet diagram.
import type { Direction, NetFrame } from "../../engine/index.js";
import type { Stores } from "../../state/stores.js";
import type { Run } from "../../state/run.js";
import { viewTitle } from "../../ui/names.js";
import type { Band, Chart, Ink, Point } from "../../ui/chart.js";
import { setting } from "../../engine/settings.js";

export interface Plot {
  title: string;
  /** What the numbers are now: in full, and for a narrow column. */
  reading: [full: string, brief: string];
  /** A value for each frame. */
  series: { values: number[]; ink: Ink }[];
  unit: string;
  /** The scale reaches at least this, so that noise is not blown up into a signal. */
  least: number;
  /** A plot that has one is logarithmic, or it would be lost in the baseline beside a large error. */
  tolerance?: number;
}

/** Seconds over which bytes are averaged: long enough to hold several acks. */
export const RATE_WINDOW = 0.5;
/** Centimetres, and bytes a second. */
const LEAST = { error: 5, offset: 10, rate: 1000 };
/** CSS pixels. */
const ROW_GAP = 5;
/** CSS pixels that a title with a reading under it needs; and the width of column that a full reading does. */
const ROOM = { twoLines: 27, fullReading: 130 };

/** The character whose moves are plotted and queued: the followed one, unless a client on show owns another and none owns it. */
export function subjectOf(stores: Stores, { info }: Run): number {
  if (stores.selection.homeView !== 0) return stores.selection.followed;
  const owned = info.characters.findIndex(({ owner }) => owner === stores.views.clients[0]);
  return owned < 0 ? stores.selection.followed : owned;
}

function byteRates(frames: NetFrame[], tickRate: number, view: number, direction: Direction): number[] {
  const count = Math.max(Math.round(RATE_WINDOW * tickRate), 1);
  const totals = [0];
  for (const { packets } of frames) {
    totals.push(
      packets.reduce(
        (sum, each) => sum + (each.view === view && each.direction === direction ? each.size : 0),
        totals.at(-1)!,
      ),
    );
  }
  return frames.map((_, at) => {
    const first = Math.max(at + 1 - count, 0);
    return ((totals[at + 1]! - totals[first]!) * tickRate) / (at + 1 - first);
  });
}

const latest = (values: number[], digits: number): string => (values.at(-1) ?? 0).toFixed(digits);

export function plotsOf(stores: Stores, run: Run, frames: NetFrame[]): Plot[] {
  const { views, characters, tick_rate } = run.info;
  const character = subjectOf(stores, run);
  const { name, owner } = characters[character]!;
  const offsets = (view: number): number[] => frames.map(({ samples }) => samples[view]![character]!.mesh_offset);
  const offsetPlot = (title: string, whose: string, values: number[], least: number): Plot => ({
    title,
    reading: [`${latest(values, 1)} cm ${whose}`, `${latest(values, 1)} cm`],
    series: [{ values, ink: { tone: "body" } }],
    unit: "cm",
    least,
  });
  if (stores.views.comparing) {
    const all = stores.views.onStage.map(offsets);
    const shared = Math.max(LEAST.offset, ...all.flat());
    return stores.views.onStage.map((view, at) =>
      offsetPlot(`${views[view]!.name} offset`, "from the capsule", all[at]!, shared),
    );
  }
  const [client, watcher] = [
    owner ?? stores.views.clients[0]!,
    stores.views.clients.find((view) => view !== owner) ?? 0,
  ];
  const errors = frames.map(({ samples }) => samples[0]![character]!.error);
  const tolerance = Math.sqrt(Number(setting(run.params(character), "max_position_error_squared")));
  const [up, down] = [byteRates(frames, tick_rate, client, "up"), byteRates(frames, tick_rate, client, "down")];
  return [
    {
      title: `Error of ${name}`,
      reading: [`${latest(errors, 1)} cm; ${tolerance.toFixed(2)} allowed`, `${latest(errors, 1)} cm`],
      series: [{ values: errors, ink: { tone: "refused" } }],
      unit: "cm",
      least: Math.max(LEAST.error, tolerance),
      tolerance,
    },
    offsetPlot("Mesh offset", `on ${viewTitle(views[watcher]!)}`, offsets(watcher), LEAST.offset),
    {
      title: "Bytes a second",
      reading: [`─ ${latest(up, 0)} up  ┄ ${latest(down, 0)} down`, `↑${latest(up, 0)} ↓${latest(down, 0)}`],
      unit: "B/s",
      least: LEAST.rate,
      series: [
        { values: up, ink: { tone: "move" } },
        { values: down, ink: { tone: "muted", dash: [3, 2] } },
      ],
    },
  ];
}

/** The next of 1, 2, 3, 5, 10 and so on, so that the scale seldom changes. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 3, 5].find((each) => each * power >= value) ?? 10);
}

/** `times` are those of the frames, in seconds. */
export function drawPlots(chart: Chart, band: Band, times: number[], plots: Plot[]): void {
  const { left, right } = chart.axis;
  const height = band.height / plots.length;
  plots.forEach(({ title, reading, series, unit, least, tolerance }, row) => {
    const [top, bottom] = [band.top + row * height + ROW_GAP, Math.round(band.top + (row + 1) * height) - 0.5];
    const scale = roundUp(Math.max(least, ...series.flatMap(({ values }) => values)));
    const share = (value: number): number =>
      tolerance === undefined ? value / scale : Math.log1p(value) / Math.log1p(scale);
    const y = (value: number): number => bottom - share(value) * (bottom - top);
    chart.stroke(
      [
        [
          [0, bottom],
          [right, bottom],
        ],
      ],
      { tone: "rule" },
    );
    chart.clipped(left, right, () => {
      for (const { values, ink } of series) {
        const line = values.map((value, at): Point => [chart.x(times[at]!), y(value)]);
        if (series.length === 1 && line[0])
          chart.fill([[[line[0][0], bottom], ...line, [line.at(-1)![0], bottom]]], { ...ink, alpha: 0.12 });
        chart.stroke([line], { ...ink, width: 1.25 });
      }
      if (tolerance !== undefined)
        chart.stroke(
          [
            [
              [left, y(tolerance)],
              [right, y(tolerance)],
            ],
          ],
          { tone: "floor", dash: [3, 2] },
        );
    });
    const middle = bottom - height / 2;
    const [room, tall] = [left - 6, height >= ROOM.twoLines];
    chart.text(title, [0, tall ? middle - 5.5 : middle + 1], { tone: "ink", weight: 500, room });
    if (tall) chart.text(reading[room >= ROOM.fullReading ? 0 : 1], [0, middle + 6.5], { room });
    chart.stroke(
      [
        [
          [right, bottom],
          [right, top],
          [right + 3, top],
        ],
      ],
      { tone: "muted", alpha: 0.6 },
    );
    chart.text(scale >= 1000 && unit === "B/s" ? `${scale / 1000} kB/s` : `${scale} ${unit}`, [right + 5, top + 2]);
    if (tolerance !== undefined && tall) chart.text("log", [right + 5, top + 14]);
  });
}
