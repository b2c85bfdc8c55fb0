// Each colour has one meaning in the view, the section and the panels. The hues follow Okabe and Ito's
// colour-blind-safe set, and shape or text always repeats what they say.
const LIGHT = {
  /** The intended move. */
  move: "#2160c4",
  /** A move deflected along a surface. */
  slide: "#a36500",
  step: "#a3479b",
  /** What holds: a walkable floor, the right position. */
  floor: "#00855f",
  perch: "#0a7a9b",
  /** What fails: too steep, rejected, the wrong position. */
  refused: "#cf4514",
  water: "#3a8fc8",
  trigger: "#7a6a00",
  /** What the game itself asks for: the path of a clip or source, and its code's own queries and remarks. */
  authored: "#c2306b",
  /** Another run of the same input. */
  ghost: "#6d4fd0",
  ink: "#1d2530",
  muted: "#5f6976",
  rule: "#dcdad3",
  card: "#fdfcfa",
  sky: "#eceae4",
  lit: "#fffefb",
  ground: "#e8e5dc",
  shade: "#9aa3b4",
  edge: "#5a6473",
  body: "#46546b",
  /** The figure is quiet, so that marks stand out against it. */
  figure: "#c3c8d2",
};

export type Tone = keyof typeof LIGHT;
export type Rgb = readonly [number, number, number];

const DARK: Record<Tone, string> = {
  move: "#74a9ff",
  slide: "#f2b441",
  step: "#e595dc",
  floor: "#3fd3a2",
  perch: "#6fdcf7",
  refused: "#ff8456",
  water: "#58aee8",
  trigger: "#e6dc6a",
  authored: "#ff8fb8",
  ghost: "#b3a1ff",
  ink: "#e9ecf1",
  muted: "#9ca6b5",
  rule: "#323a47",
  card: "#1a1f28",
  sky: "#12161d",
  lit: "#4a5567",
  ground: "#2a313d",
  shade: "#0e1219",
  edge: "#9aa7ba",
  body: "#d3dbe8",
  figure: "#737e91",
};

export interface Palette {
  css: Record<Tone, string>;
  rgb: Record<Tone, Rgb>;
}

export function buildPalette(css: Record<Tone, string>): Palette {
  const channels = (hex: string) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
  const rgb = Object.fromEntries(Object.entries(css).map(([tone, hex]) => [tone, channels(hex)]));
  return { css, rgb: rgb as unknown as Palette["rgb"] };
}

export const PALETTES = { light: buildPalette(LIGHT), dark: buildPalette(DARK) };

/** The palette as custom properties, and a class for each tone that sets `--tone`. */
export function paletteCss(): string {
  const variables = (css: Record<Tone, string>) =>
    Object.entries(css)
      .map(([tone, hex]) => `--${tone}:var(--sweeplab-${tone},${hex});`)
      .join("");
  const classes = Object.keys(LIGHT)
    .map((tone) => `.tone-${tone}{--tone:var(--${tone})}`)
    .join("");
  const dark = `.lab{color-scheme:dark;${variables(DARK)}}`;
  return `.lab{color-scheme:light;${variables(LIGHT)}}:host([theme=dark]) ${dark}@media (prefers-color-scheme:dark){:host(:not([theme=light])) ${dark}}${classes}`;
}

export const FONT = 'Inter, system-ui, -apple-system, "Segoe UI", sans-serif';
