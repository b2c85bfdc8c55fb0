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
  loop: { stroke: "M2.5 8V6.5a2 2 0 0 1 2-2H13m-2-2 2 2-2 2M13.5 8v1.5a2 2 0 0 1-2 2H3m2 2-2-2 2-2" },
  left: { stroke: "M10 3.5 5.5 8l4.5 4.5" },
  right: { stroke: "M6 3.5 10.5 8 6 12.5" },
  plus: { stroke: "M3.5 8h9M8 3.5v9" },
  minus: { stroke: "M3.5 8h9" },
  link: { stroke: "M6.5 9.5l3-3M7 4.5l1-1a2.8 2.8 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A2.8 2.8 0 0 1 3.5 8l1-1" },
  out: { stroke: "M7 3.5H3v9.5h9.5V9M9.5 2.5h4v4m0-4L7.5 8.5" },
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
