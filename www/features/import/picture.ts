// A picture of an imported level, with the capsule in it to scale.
import { html, svg, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { LevelPicture } from "../../engine/large-module.js";
import { PALETTES } from "../../lib/palette.js";

/** Pixels of the picture. A smaller capsule is ringed, or it would be missed. */
const RING = 22;

const painted = new WeakMap<Element, LevelPicture>();

function paint(canvas: Element | undefined, picture: LevelPicture): void {
  if (!(canvas instanceof HTMLCanvasElement) || painted.get(canvas) === picture) return;
  painted.set(canvas, picture);
  const { light, dark } = PALETTES;
  const [dim, lit] =
    getComputedStyle(canvas).colorScheme === "dark"
      ? [dark.rgb.shade, dark.rgb.figure]
      : [light.rgb.edge, light.rgb.lit];
  const image = new ImageData(picture.width, picture.height);
  picture.shades.forEach((shade, at) => {
    for (let channel = 0; channel < 3; channel++)
      image.data[4 * at + channel] = dim[channel]! * (255 - shade) + lit[channel]! * shade;
    image.data[4 * at + 3] = shade && 255;
  });
  canvas.getContext("2d")!.putImageData(image, 0, 0);
}

export function levelPicture(picture: LevelPicture, caption: string): TemplateResult {
  const [x, y, radius, reach] = picture.capsule;
  // Lit calls this before the canvas is in the page, where it has its theme.
  const onCanvas = (canvas?: Element) => queueMicrotask(() => paint(canvas, picture));
  return html`<figure>
    <div class="view" role="img" aria-label=${caption}>
      <canvas width=${picture.width} height=${picture.height} ${ref(onCanvas)}></canvas>
      <svg viewBox="0 0 ${picture.width} ${picture.height}">
        <rect x=${x - radius} y=${y - reach} width=${2 * radius} height=${2 * reach} rx=${radius} />
        ${reach < RING * 0.7 ? svg`<circle cx=${x} cy=${y} r=${RING} />` : ""}
      </svg>
    </div>
    <figcaption class="aside">${caption}</figcaption>
  </figure>`;
}
