// A whole figure as a picture: the level, and all the headings, trees and diagrams round it.
import type { Filmable } from "../../ui/film.js";

/** Characters that XML can't hold, and a scenario's text can. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** A copy has the markup, and not what has been typed, chosen or scrolled since. */
function copyState(from: Element, to: Element): void {
  if (from instanceof HTMLInputElement) to.setAttribute("value", from.value);
  if (from instanceof HTMLOptionElement) to.toggleAttribute("selected", from.selected);
  if (from.scrollTop === 0 && from.scrollLeft === 0) return;
  (to as HTMLElement).style.overflow = "hidden";
  for (const child of to.children)
    (child as HTMLElement).style.translate = `${-from.scrollLeft}px ${-from.scrollTop}px`;
}

/** The element's shadow tree as an SVG picture, clear where its canvases are. */
function asSvg(host: HTMLElement, lab: HTMLElement, css: string): string {
  const [copy, box, computed] = [
    lab.cloneNode(true) as HTMLElement,
    document.createElement("div"),
    getComputedStyle(lab),
  ];
  const copies = copy.querySelectorAll("*");
  lab.querySelectorAll("*").forEach((element, at) => copyState(element, copies[at]!));
  // The colours follow the reader's theme, which a picture knows nothing of.
  for (const name of new Set(css.match(/--[a-z-]+/g))) copy.style.setProperty(name, computed.getPropertyValue(name));
  Object.assign(copy.style, { background: "none", colorScheme: computed.colorScheme, borderRadius: "0" });
  for (const name of ["panels", "theme"]) if (host.hasAttribute(name)) box.setAttribute(name, host.getAttribute(name)!);
  const [width, height] = [host.offsetWidth, host.offsetHeight];
  Object.assign(box, {
    className: "host",
    style: `width:${width}px;height:${height}px;min-height:0;aspect-ratio:auto`,
  });
  box.append(
    Object.assign(document.createElement("style"), { textContent: `${css}*{scrollbar-width:none!important}` }),
    copy,
  );
  const content = new XMLSerializer().serializeToString(box).replaceAll(NOT_XML, "\ufffd");
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><foreignObject width="100%" height="100%">${content}</foreignObject></svg>`;
}

export class Capture {
  readonly canvas = document.createElement("canvas");
  readonly #image = new Image();
  #svg = "";

  /** `scale` is pixels for each CSS pixel. Encoders want even sizes. */
  constructor(
    readonly host: HTMLElement,
    readonly player: Filmable,
    readonly scale: number,
  ) {
    Object.assign(this.canvas, { width: (host.offsetWidth * scale) & ~1, height: (host.offsetHeight * scale) & ~1 });
  }

  /** Lets some seconds pass, as `Filmable.snapshot` does, and paints `canvas`. */
  async take(seconds?: number): Promise<HTMLCanvasElement> {
    const [{ host, scale }, root, picture] = [this, this.host.shadowRoot!, this.player.snapshot(seconds)];
    const lab = root.querySelector<HTMLElement>(".lab")!;
    const rules = root.adoptedStyleSheets.flatMap(({ cssRules }) => Array.from(cssRules, ({ cssText }) => cssText));
    const svg = asSvg(host, lab, rules.join("").replaceAll(":host(", ".host:is(").replaceAll(":host", ".host"));
    if (svg !== this.#svg) this.#image.src = `data:image/svg+xml,${encodeURIComponent((this.#svg = svg))}`;
    await this.#image.decode();

    const [context, origin] = [
      this.canvas.getContext("2d", { willReadFrequently: true })!,
      host.getBoundingClientRect(),
    ];
    const paint = (source: HTMLCanvasElement, place: Element): void => {
      const { x, y, width, height } = place.getBoundingClientRect();
      if (width * height * source.width * source.height > 0)
        context.drawImage(source, x - origin.x, y - origin.y, width, height);
    };
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.fillStyle = getComputedStyle(lab).backgroundColor;
    context.fillRect(0, 0, origin.width, origin.height);
    paint(picture, lab.querySelector(".picture")!);
    context.drawImage(this.#image, 0, 0);
    for (const canvas of lab.querySelectorAll<HTMLCanvasElement>("canvas:not(.picture *)")) paint(canvas, canvas);
    return this.canvas;
  }

  /** Plays the figure's range frame by frame, so that a slow machine takes longer and drops nothing. */
  async *film(
    rate: number,
    mostSeconds: number,
    signal: AbortSignal,
    onProgress: (share: number) => void,
  ): AsyncGenerator<HTMLCanvasElement> {
    const [{ player }, { playback, runs }] = [this, this.player.app];
    const [{ from, to }, wasPlaying] = [playback.homeRange!, playback.playing];
    const frames = Math.max(Math.floor(Math.min((to - from) / playback.speed, mostSeconds) * rate), 1);
    player.setFilming(true);
    try {
      playback.setPlaying(false);
      playback.seek(Math.round(from * runs.current!.info.tick_rate));
      player.snapshot();
      playback.setPlaying(true);
      for (let frame = 0; frame < frames; frame++) {
        signal.throwIfAborted();
        yield this.take(frame === 0 ? 0 : 1 / rate);
        onProgress((frame + 1) / frames);
        // oxlint-disable-next-line no-await-in-loop -- It lets the page draw, and take a click on Cancel.
        await new Promise((resolve) => setTimeout(resolve));
      }
    } finally {
      player.setFilming(false);
      playback.setPlaying(wasPlaying);
    }
  }
}
