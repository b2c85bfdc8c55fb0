import { html, type TemplateResult } from "lit";
import type { Mark, Mode } from "../../engine/index.js";
import type { Point } from "../../ui/chart.js";
import type { Tone } from "../../lib/palette.js";

/** Each has a shape of its own, within a pixel square of side 2, so that colour is never the only sign. */
export const MARKS: Record<Mark, { title: string; tone: Tone; shape: Point[] }> = {
  step_up: {
    title: "Step-up",
    tone: "step",
    shape: [
      [-1, 1],
      [-1, 0],
      [0, 0],
      [0, -1],
      [1, -1],
      [1, 1],
    ],
  },
  blocked: {
    title: "Blocked",
    tone: "refused",
    shape: [
      [-1, -0.45],
      [1, -0.45],
      [1, 0.45],
      [-1, 0.45],
    ],
  },
  landing: {
    title: "Landing",
    tone: "floor",
    shape: [
      [-1, -1],
      [1, -1],
      [0, 1],
    ],
  },
  perch: {
    title: "Perch",
    tone: "perch",
    shape: [
      [0, -1],
      [1, 1],
      [-1, 1],
    ],
  },
  penetration: {
    title: "Penetration",
    tone: "slide",
    shape: [
      [-0.8, -0.8],
      [0.8, -0.8],
      [0.8, 0.8],
      [-0.8, 0.8],
    ],
  },
  correction: {
    title: "Correction",
    tone: "refused",
    shape: [
      [0, -1.1],
      [1.1, 0],
      [0, 1.1],
      [-1.1, 0],
    ],
  },
};

export const MODES: Record<Mode, Tone> = {
  walking: "floor",
  nav_walking: "floor",
  falling: "muted",
  swimming: "water",
  flying: "move",
  custom: "authored",
  none: "ghost",
};

export function markGlyph(mark: Mark): TemplateResult {
  const { shape, tone } = MARKS[mark];
  return html`<svg class="mark tone-${tone}" viewBox="-1.2 -1.2 2.4 2.4" aria-hidden="true"><polygon points=${shape.join(" ")} /></svg>`;
}
