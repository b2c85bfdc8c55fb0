import { html, type TemplateResult } from "lit";

/** Small line drawings on a 16-pixel grid: the legend's marks, and the buttons' icons. */
const GLYPHS = {
  line: { stroke: "M1 8h14" },
  dashes: { stroke: "M1 8h3m2.5 0h3m2.5 0h3" },
  arrow: { stroke: "M1 8h9", fill: "M16 8 9 4.5v7z" },
  open: { stroke: "M1 8h2m2.5 0h2m2.5 0h5m-4-3.5L15 8l-4 3.5" },
  dot: { fill: "M5 8a3 3 0 1 0 6 0 3 3 0 0 0-6 0" },
  circle: { stroke: "M4 8a4 4 0 1 0 8 0 4 4 0 0 0-8 0" },
  ring: { stroke: "M1 8a7 3.5 0 1 0 14 0A7 3.5 0 0 0 1 8", dashed: true },
  cross: { stroke: "m4 4 8 8m0-8-8 8" },
  capsule: { stroke: "M4.5 4.5a3.5 3.5 0 0 1 7 0v7a3.5 3.5 0 0 1-7 0z" },
  ghost: { stroke: "M4.5 4.5a3.5 3.5 0 0 1 7 0v7a3.5 3.5 0 0 1-7 0z", dashed: true },
  hatch: { stroke: "M2 14 12 2h2v12zm4-4h8M9 6h5" },
  patch: { stroke: "M2 12 5 4l9 1-2 8zm3-8 7 9" },
  play: { fill: "M4 2v12l10-6z" },
  pause: { fill: "M3.5 2.5h3v11h-3zm6 0h3v11h-3z" },
  next: { stroke: "M12.5 3.5v9", fill: "M3 3v10l8-5z" },
  previous: { stroke: "M3.5 3.5v9", fill: "M13 3v10L5 8z" },
  reset: { stroke: "M3 5.5A5.5 5.5 0 1 1 2.7 9.5M2.5 2v4h4" },
  panel: { stroke: "M2 3h12v10H2zm8 0v10" },
};

export type Glyph = keyof typeof GLYPHS;

export function glyph(name: Glyph): TemplateResult {
  const { stroke = "", fill = "", dashed = false }: { stroke?: string; fill?: string; dashed?: boolean } = GLYPHS[name];
  return html`<svg class="glyph" viewBox="0 0 16 16" aria-hidden="true">
    <path d=${stroke} fill="none" stroke="currentColor" stroke-dasharray=${dashed ? "2 3" : "none"} />
    <path d=${fill} fill="currentColor" />
  </svg>`;
}
