import type { Capsule } from "../engine/index.js";
import { PALETTES, type Tone } from "../lib/palette.js";
import { add, heading, raise, type Vec } from "../lib/vec.js";
import { IN_FRONT, SHOWING_THROUGH, VISIBLE } from "./batch.js";
import { glassBatch, solidBatch } from "./capsules.js";
import { fillBatch } from "./fills.js";
import type { Gpu } from "./gpu.js";
import type { Label } from "./labels.js";
import { strokeBatch, type Tip, TIPS } from "./strokes.js";

export interface Pen {
  tone: Tone;
  alpha?: number;
  /** CSS pixels. */
  width?: number;
  dashed?: boolean;
  /** For handles: a line, point or tint that nothing hides. */
  front?: boolean;
}

const LINE_PX = 1.75;
const DASH_PX = 4;
const ARROWHEAD_PX = 10;
/** In radii. */
const OUTLINE_DASH = 0.26;
const RING_SEGMENTS = 48;
const RING = Array.from({ length: RING_SEGMENTS + 1 }, (_, index) => heading((360 * index) / RING_SEGMENTS));

/** What overlays draw with, in world space. However much they draw, it takes at most eight draw calls. */
export class Sketch {
  readonly #strokes = strokeBatch(SHOWING_THROUGH);
  readonly #glass = glassBatch();
  readonly #solids = solidBatch();
  // Unlike a mark, a tint must not show through what hides it.
  readonly #fills = fillBatch(VISIBLE);
  readonly #frontFills = fillBatch(IN_FRONT);
  readonly #frontStrokes = strokeBatch(IN_FRONT);
  readonly #translucent = [this.#fills, this.#glass, this.#strokes, this.#frontFills, this.#frontStrokes];
  #colours = PALETTES.light.rgb;
  #labels: Label[] = [];
  #reserved: Vec[][] = [];

  begin(eye: Vec, colours: typeof PALETTES.light.rgb): void {
    this.#colours = colours;
    this.#labels = [];
    this.#reserved = [];
    this.#solids.begin(eye);
    for (const batch of this.#translucent) batch.begin(eye);
  }

  /** What the labels need. */
  end(): { labels: Label[]; reserved: Vec[][] } {
    return { labels: this.#labels, reserved: this.#reserved };
  }

  /** Draws the marks. `between` draws what must come after the opaque ones and under the rest. */
  paint(gpu: Gpu, between: () => void): void {
    this.#solids.draw(gpu);
    between();
    for (const batch of this.#translucent) batch.draw(gpu);
  }

  #stroke(from: Vec, to: Vec, pen: Pen, tip: Tip, size: number, dashed = pen.dashed): void {
    (pen.front ? this.#frontStrokes : this.#strokes)
      .add(from, to, this.#colours[pen.tone], pen.alpha ?? 1)
      .style(pen.width ?? LINE_PX, dashed ? DASH_PX : 0, TIPS[tip], size);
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
    for (let index = 0; index < RING_SEGMENTS; index += pen.dashed ? 2 : 1) {
      this.#stroke(add(centre, RING[index]!, radius), add(centre, RING[index + 1]!, radius), pen, "none", 0, false);
    }
  }

  capsule(centre: Vec, { radius, half_height }: Capsule, pen: Pen, fill = 0.06): void {
    const reach = half_height - radius;
    this.#glass
      .add(raise(centre, -reach), raise(centre, reach), this.#colours[pen.tone], pen.alpha ?? 1)
      .style(radius, fill, pen.width ?? 1.25, pen.dashed ? OUTLINE_DASH : 0);
  }

  /** A tint over a convex outline. */
  polygon(corners: Vec[], pen: Pen): void {
    for (let index = 2; index < corners.length; index++) {
      const first = corners[0]!,
        third = corners[index]!;
      (pen.front ? this.#frontFills : this.#fills)
        .add(first, corners[index - 1]!, this.#colours[pen.tone], pen.alpha ?? 1)
        .style(third[0] - first[0], third[1] - first[1], third[2] - first[2], 0);
    }
  }

  /** An opaque rod with round ends. */
  limb(from: Vec, to: Vec, radius: number, tone: Tone): void {
    this.#solids.add(from, to, this.#colours[tone], 1).style(radius, 0, 0, 0);
  }

  /** Keeps labels off the part of the screen that these points span. */
  reserve(...points: Vec[]): void {
    this.#reserved.push(points);
  }

  label(label: Label): void {
    this.#labels.push(label);
  }
}
