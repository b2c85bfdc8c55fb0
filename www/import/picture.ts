// A picture of an imported level, with the capsule in it to scale.
import { html, svg, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { LevelPicture } from "../../build/wasm/tools.js";

/** Pixels of the picture. A smaller capsule is ringed, or it would be missed. */
const RING = 22;

const painted = new WeakMap<Element, LevelPicture>();

/** The picture is a mask of light, so the theme's colours show through it. */
function paint(canvas: Element | undefined, picture: LevelPicture, part: "outline" | "light"): void {
  if (!(canvas instanceof HTMLCanvasElement) || painted.get(canvas) === picture) return;
  painted.set(canvas, picture);
  const { width, height, shades } = picture;
  [canvas.width, canvas.height] = [width, height];
  const image = new ImageData(width, height);
  shades.forEach((shade, at) => (image.data[4 * at + 3] = part === "light" ? shade : shade && 255));
  const context = canvas.getContext("2d")!;
  context.putImageData(image, 0, 0);
  // Lit calls this before the canvas has a style.
  queueMicrotask(() => {
    context.globalCompositeOperation = "source-in";
    context.fillStyle = getComputedStyle(canvas).color;
    context.fillRect(0, 0, width, height);
  });
}

export function levelPicture(picture: LevelPicture, caption: string): TemplateResult {
  const [x, y, radius, reach] = picture.capsule;
  return html`<figure>
    <div class="view" role="img" aria-label=${caption}>
      ${(["outline", "light"] as const).map((part) => html`<canvas class=${part} ${ref((canvas) => paint(canvas, picture, part))}></canvas>`)}
      <svg viewBox="0 0 ${picture.width} ${picture.height}">
        <rect x=${x - radius} y=${y - reach} width=${2 * radius} height=${2 * reach} rx=${radius} />
        ${reach < RING * 0.7 ? svg`<circle cx=${x} cy=${y} r=${RING} />` : ""}
      </svg>
    </div>
    <figcaption class="aside">${caption}</figcaption>
  </figure>`;
}
