// A picture of an imported level, with the capsule in it to scale.
import { html, svg, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { DVec3 } from "../../engine/index.js";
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

/** The ground under the pointer, if there is any. */
function groundAt({ width, height, spot, spots }: LevelPicture, event: MouseEvent): DVec3 | undefined {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  const column = Math.floor((((event.clientX - box.left) / box.width) * width) / spot);
  const row = Math.floor((((event.clientY - box.top) / box.height) * height) / spot);
  const at = 3 * (row * (width / spot) + column);
  return Number.isFinite(spots[at]) ? ([...spots.subarray(at, at + 3)] as DVec3) : undefined;
}

/** `choose` is given the ground that is clicked. */
export function levelPicture(picture: LevelPicture, caption: string, choose: (ground: DVec3) => void): TemplateResult {
  const [x, y, radius, reach] = picture.capsule;
  // Lit calls this before the canvas is in the page, where it has its theme.
  const onCanvas = (canvas?: Element) => queueMicrotask(() => paint(canvas, picture));
  const hover = (event: MouseEvent) =>
    (event.currentTarget as Element).classList.toggle("ground", groundAt(picture, event) !== undefined);
  const click = (event: MouseEvent) => {
    const ground = groundAt(picture, event);
    if (ground) choose(ground);
  };
  return html`<figure>
    <div class="view" role="img" aria-label=${caption} @pointermove=${hover} @click=${click}>
      <canvas width=${picture.width} height=${picture.height} ${ref(onCanvas)}></canvas>
      <svg viewBox="0 0 ${picture.width} ${picture.height}">
        <rect x=${x - radius} y=${y - reach} width=${2 * radius} height=${2 * reach} rx=${radius} />
        ${reach < RING * 0.7 ? svg`<circle cx=${x} cy=${y} r=${RING} />` : ""}
      </svg>
    </div>
    <figcaption class="aside">${caption}</figcaption>
  </figure>`;
}
