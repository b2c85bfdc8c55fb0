// The palette of one element: light or dark, with whatever its page has recoloured.
import { buildPalette, type Palette, PALETTES, type Tone } from "../lib/palette.js";

const TONES = Object.keys(PALETTES.light.css) as Tone[];

let scratch: CanvasRenderingContext2D | undefined;

/** Any CSS colour as #rrggbb, which is what the GPU's colours are read from. */
function toHex(colour: string, fallback: string): string {
  scratch ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true })!;
  for (const style of [fallback, colour]) {
    scratch.fillStyle = style;
    scratch.fillRect(0, 0, 1, 1);
  }
  return `#${[...scratch.getImageData(0, 0, 1, 1).data.slice(0, 3)].map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

export class Theme {
  readonly prefersDark = matchMedia("(prefers-color-scheme: dark)");
  palette: Palette = PALETTES.light;
  #key = "";

  read(host: Element): void {
    const theme = host.getAttribute("theme");
    const name = theme === "dark" || (theme !== "light" && this.prefersDark.matches) ? "dark" : "light";
    const style = getComputedStyle(host);
    const own = TONES.map((tone) => style.getPropertyValue(`--sweeplab-${tone}`));
    const [key, base] = [name + own.join(), PALETTES[name]];
    if (key === this.#key) return;
    this.#key = key;
    const colours = TONES.map((tone, at) => [tone, own[at] ? toHex(own[at], base.css[tone]) : base.css[tone]]);
    this.palette = own.some(Boolean) ? buildPalette(Object.fromEntries(colours)) : base;
  }
}
