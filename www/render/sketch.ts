import { Group } from "three";
import type { Capsule } from "../engine.js";
import { PALETTES, type Tone } from "../palette.js";
import { add, heading, raise, sub, type Vec } from "../vec.js";
import { glassBatch, solidBatch } from "./capsules.js";
import { fillBatch } from "./fills.js";
import type { Label } from "./labels.js";
import { strokeBatch, type Tip, TIPS } from "./strokes.js";

export interface Pen {
  tone: Tone;
  alpha?: number;
  /** CSS pixels. */
  width?: number;
  dashed?: boolean;
}

const LINE_PX = 1.75;
const DASH_PX = 4;
const ARROWHEAD_PX = 10;
/** In radii. */
const OUTLINE_DASH = 0.26;
const RING_SEGMENTS = 48;

/** What overlays draw with, in world space. However much they draw, it takes seven draw calls. */
export class Sketch {
  readonly #strokes = strokeBatch();
  readonly #glass = glassBatch();
  readonly #solids = solidBatch();
  readonly #fills = fillBatch();
  readonly #batches = [this.#strokes, this.#glass, this.#solids, this.#fills];
  readonly root = new Group().add(...this.#batches.map((batch) => batch.root));
  #colours = PALETTES.light.rgb;
  #labels: Label[] = [];
  #reserved: Vec[][] = [];

  begin(eye: Vec, colours: typeof PALETTES.light.rgb): void {
    this.#colours = colours;
    this.#labels = [];
    this.#reserved = [];
    for (const batch of this.#batches) batch.begin(eye);
  }

  /** Hands the marks to the GPU, and returns what the labels need. */
  end(): { labels: Label[]; reserved: Vec[][] } {
    for (const batch of this.#batches) batch.end();
    return { labels: this.#labels, reserved: this.#reserved };
  }

  #stroke(from: Vec, to: Vec, pen: Pen, tip: Tip, size: number): void {
    const style = [pen.width ?? LINE_PX, pen.dashed ? DASH_PX : 0, TIPS[tip], size] as const;
    this.#strokes.add(from, to, this.#colours[pen.tone], pen.alpha ?? 1, style);
  }

  line(from: Vec, to: Vec, pen: Pen): void {
    this.#stroke(from, to, pen, "none", 0);
  }

  arrow(from: Vec, to: Vec, pen: Pen, head: "arrow" | "open" = "arrow"): void {
    this.#stroke(from, to, pen, head, ARROWHEAD_PX);
  }

  point(at: Vec, pen: Pen, shape: "dot" | "ring" | "cross" = "dot", pixels = 3.5): void {
    this.#stroke(at, at, pen, shape, pixels);
  }

  /** A level circle. */
  ring(centre: Vec, radius: number, pen: Pen): void {
    const at = (index: number) => add(centre, heading((360 * index) / RING_SEGMENTS), radius);
    const solid = { ...pen, dashed: false };
    for (let index = 0; index < RING_SEGMENTS; index += pen.dashed ? 2 : 1) this.line(at(index), at(index + 1), solid);
  }

  capsule(centre: Vec, { radius, half_height }: Capsule, pen: Pen, fill = 0.06): void {
    const reach = half_height - radius;
    const style = [radius, fill, pen.width ?? 1.25, pen.dashed ? OUTLINE_DASH : 0] as const;
    this.#glass.add(raise(centre, -reach), raise(centre, reach), this.#colours[pen.tone], pen.alpha ?? 1, style);
  }

  /** A tint over a convex outline. */
  polygon(corners: Vec[], pen: Pen): void {
    for (let index = 2; index < corners.length; index++) {
      const style = [...sub(corners[index]!, corners[0]!), 0] as const;
      this.#fills.add(corners[0]!, corners[index - 1]!, this.#colours[pen.tone], pen.alpha ?? 1, style);
    }
  }

  /** An opaque rod with round ends. */
  limb(from: Vec, to: Vec, radius: number, tone: Tone): void {
    this.#solids.add(from, to, this.#colours[tone], 1, [radius, 0, 0, 0]);
  }

  /** Keeps labels off the part of the screen that these points span. */
  reserve(...points: Vec[]): void {
    this.#reserved.push(points);
  }

  label(label: Label): void {
    this.#labels.push(label);
  }
}
