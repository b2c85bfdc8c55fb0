import type { Capsule } from "../../engine/index.js";
import { FONT, type Palette, type Tone } from "../../lib/palette.js";
import type { Rect } from "../../render/lens.js";
import type { Vec } from "../../lib/vec.js";
import type { EventOf } from "../../state/past-moves.js";
import { reachAlong } from "../flat-base.js";
import { outlines, type Point, type Profile } from "./slice.js";

/** Centimetres of shading under a mesh, which has no inside to fill. */
const SKIN = 8;

/** Draws in centimetres into one window of the section, with `centre` in its middle. */
export class Plot {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly palette: Palette,
    readonly rect: Rect,
    readonly centre: Point,
    /** Pixels to the centimetre. */
    readonly scale: number,
  ) {}

  pixel([along, up]: Point): [number, number] {
    const { x, y, width, height } = this.rect;
    return [x + width / 2 + (along - this.centre[0]) * this.scale, y + height / 2 - (up - this.centre[1]) * this.scale];
  }

  /** Runs `draw` clipped to the window. */
  within(draw: () => void): void {
    const { context, rect } = this;
    context.save();
    context.beginPath();
    context.roundRect(rect.x, rect.y, rect.width, rect.height, 4);
    context.clip();
    context.fillStyle = this.palette.css.card;
    context.fill();
    draw();
    context.restore();
    context.beginPath();
    context.roundRect(rect.x + 0.5, rect.y + 0.5, rect.width - 1, rect.height - 1, 4);
    this.#stroke("rule", 1);
  }

  #trace(points: readonly Point[]): void {
    this.context.beginPath();
    for (const point of points) this.context.lineTo(...this.pixel(point));
  }

  #stroke(tone: Tone, width: number, dashed = false): void {
    this.context.strokeStyle = this.palette.css[tone];
    this.context.lineWidth = width;
    this.context.setLineDash(dashed ? [3, 3] : []);
    this.context.stroke();
  }

  #fill(tone: Tone, alpha: number): void {
    this.context.fillStyle = this.palette.css[tone];
    this.context.globalAlpha = alpha;
    this.context.fill();
    this.context.globalAlpha = 1;
  }

  line(points: readonly Point[], tone: Tone, width = 1, dashed = false): void {
    this.#trace(points);
    this.#stroke(tone, width, dashed);
  }

  area(points: readonly Point[], tone: Tone, alpha: number): void {
    this.#trace(points);
    this.#fill(tone, alpha);
  }

  dot(at: Point, tone: Tone): void {
    this.context.beginPath();
    this.context.arc(...this.pixel(at), 3, 0, 2 * Math.PI);
    this.#fill(tone, 1);
  }

  capsule(centre: Point, { radius, half_height }: Capsule, tone: Tone, dashed = false): void {
    const [x, y] = this.pixel([centre[0] - radius, centre[1] + half_height]);
    this.context.beginPath();
    this.context.roundRect(x, y, 2 * radius * this.scale, 2 * half_height * this.scale, radius * this.scale);
    this.#fill(tone, 0.1);
    this.#stroke(tone, 1.4, dashed);
  }

  /** A box, by half its width and half its height. */
  box(centre: Point, half: Point, tone: Tone, dashed = false): void {
    const [x, y] = this.pixel([centre[0] - half[0], centre[1] + half[1]]);
    this.context.beginPath();
    this.context.rect(x, y, 2 * half[0] * this.scale, 2 * half[1] * this.scale);
    this.#fill(tone, dashed ? 0 : 0.1);
    this.#stroke(tone, 1.4, dashed);
  }

  /** What a sweep moved, as a cut in the direction `along` shows it. */
  swept(centre: Point, { capsule, flat_base: box }: EventOf<"sweep">, along: Vec, tone: Tone, dashed = false): void {
    if (box) this.box(centre, [reachAlong(box, along), box.half_size[2]], tone, dashed);
    else this.capsule(centre, capsule, tone, dashed);
  }

  /** Outlines go down first and fills over them, so that shapes that touch read as one mass. */
  level(profiles: Profile[]): void {
    for (const { segments } of profiles) for (const segment of segments) this.line(segment, "edge", 2.4);
    for (const profile of profiles) {
      const under = ([a, b]: [Point, Point]): Point[] => [a, b, [b[0], b[1] - SKIN], [a[0], a[1] - SKIN]];
      for (const shape of profile.solid ? outlines(profile) : profile.segments.map(under)) this.area(shape, "rule", 1);
    }
  }

  /** Lettering at a place in pixels. */
  text(text: string, x: number, y: number, tone: Tone, align: CanvasTextAlign = "left"): void {
    Object.assign(this.context, {
      font: `500 10px ${FONT}`,
      textAlign: align,
      textBaseline: "middle",
      lineJoin: "round",
    });
    Object.assign(this.context, {
      strokeStyle: this.palette.css.card,
      lineWidth: 2.5,
      fillStyle: this.palette.css[tone],
    });
    this.context.setLineDash([]);
    this.context.strokeText(text, x, y);
    this.context.fillText(text, x, y);
  }
}
