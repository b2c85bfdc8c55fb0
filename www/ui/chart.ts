// What the packet diagram and the plots share: one canvas, and one time axis.
import { FONT, type Palette, type Tone } from "../lib/palette.js";

export type Point = readonly [x: number, y: number];

/** A horizontal slice of the canvas, in CSS pixels. */
export interface Band {
  top: number;
  height: number;
}

export interface Ink {
  tone: Tone;
  width?: number;
  dash?: number[];
  alpha?: number;
}

/** CSS pixels that a label of the time axis needs. */
const TICK_ROOM = 64;
/** Seconds between labels of the time axis. */
const TICK_STEPS = [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5];

export class Chart {
  /** `left` and `right` are CSS pixels; `from`, `to` and `now` are seconds. */
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly palette: Palette,
    readonly axis: { left: number; right: number; from: number; to: number; now: number },
    /** Whether text beyond the ends of the axis is painted. */
    readonly withSides = true,
  ) {}

  get pixelsPerSecond(): number {
    const { left, right, from, to } = this.axis;
    return (right - left) / (to - from);
  }

  x(time: number): number {
    return this.axis.left + (time - this.axis.from) * this.pixelsPerSecond;
  }

  #trace(points: readonly Point[]): void {
    const { context } = this;
    if (points[0]) context.moveTo(points[0][0], points[0][1]);
    for (let at = 1; at < points.length; at++) context.lineTo(points[at]![0], points[at]![1]);
  }

  /** Draws any number of lines in one stroke. */
  stroke(lines: readonly (readonly Point[])[], { tone, width = 1, dash = [], alpha = 1 }: Ink): void {
    const { context } = this;
    if (lines.length === 0) return;
    Object.assign(context, {
      strokeStyle: this.palette.css[tone],
      lineWidth: width,
      globalAlpha: alpha,
      lineJoin: "round",
    });
    context.setLineDash(dash);
    context.beginPath();
    for (const line of lines) this.#trace(line);
    context.stroke();
  }

  fill(shapes: readonly (readonly Point[])[], { tone, alpha = 1 }: Ink): void {
    const { context } = this;
    Object.assign(context, { fillStyle: this.palette.css[tone], globalAlpha: alpha });
    context.beginPath();
    for (const shape of shapes) this.#trace(shape);
    context.fill();
  }

  /** Text that is wider than `room` is cut short. */
  text(
    text: string,
    [x, y]: Point,
    {
      tone = "muted",
      align = "left",
      weight = 400,
      room = Infinity,
    }: {
      tone?: Tone;
      align?: CanvasTextAlign;
      weight?: number;
      room?: number;
    } = {},
  ): void {
    const { context, axis } = this;
    if (!this.withSides && (x < axis.left || x > axis.right)) return;
    Object.assign(context, {
      font: `${weight} 11px ${FONT}`,
      fillStyle: this.palette.css[tone],
      globalAlpha: 1,
      textAlign: align,
      textBaseline: "middle",
    });
    let shown = text;
    if (room < Infinity)
      while (shown.length > 2 && context.measureText(shown).width > room) shown = `${shown.slice(0, -2)}…`;
    context.fillText(shown, x, y);
  }

  /** Keeps what `draw` paints between two x. */
  clipped(left: number, right: number, draw: () => void): void {
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(left, 0, Math.max(right - left, 0), context.canvas.height);
    context.clip();
    draw();
    context.restore();
  }

  /** Rules the times down to `bottom`, and letters them below it. */
  timeAxis(bottom: number): void {
    const { left, right, from, to, now } = this.axis;
    const step = TICK_STEPS.find((each) => each * this.pixelsPerSecond >= TICK_ROOM) ?? TICK_STEPS.at(-1)!;
    for (let count = Math.max(Math.ceil(from / step), 0); count * step <= to; count++) {
      const x = this.x(count * step);
      this.stroke(
        [
          [
            [x, 0],
            [x, bottom],
          ],
        ],
        { tone: "rule", alpha: 0.6 },
      );
      const inside = x - left > TICK_ROOM / 4 && right - x > TICK_ROOM / 4;
      if (inside) this.text(`${Number((count * step).toFixed(2))} s`, [x, bottom + 8], { align: "center" });
    }
    if (now <= to)
      this.stroke(
        [
          [
            [this.x(now), 0],
            [this.x(now), bottom],
          ],
        ],
        { tone: "ink" },
      );
  }
}
