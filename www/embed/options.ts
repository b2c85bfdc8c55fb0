// What a page has asked of its figure, read from the element's attributes.
import { html, nothing, type TemplateResult } from "lit";
import type { DVec3 } from "../engine/index.js";
import { numberIn, words } from "../lib/text.js";
import type { Stores } from "../state/stores.js";
import { presentationOf } from "../state/presentation.js";
import type { Framing } from "../state/camera.js";
import { hasSite, publicAddress } from "../lib/address.js";
import { glyph } from "../ui/glyphs.js";

const USUAL_PANELS = "switches cameras status legend section caption packets transport playground";

function vectorIn(parts: string[]): DVec3 | undefined {
  const numbers = parts.map(numberIn);
  return numbers.length === 3 && !numbers.includes(undefined) ? (numbers as DVec3) : undefined;
}

/** Reads `side distance=500 span=800`, or `orbit yaw=30 pitch=20 focus=0,0,90`. */
export function cameraIn(value: string): Framing {
  const parts = value.trim().split(/\s+/);
  const field = (name: string): string | undefined =>
    parts.find((part) => part.startsWith(`${name}=`))?.slice(name.length + 1);
  const [yaw, pitch, distance, span] = ["yaw", "pitch", "distance", "span"].map((name) => numberIn(field(name)));
  const mode = parts.includes("side") ? "side" : parts.includes("orbit") ? "orbit" : "follow";
  return { mode, yaw, pitch, distance, span, focus: vectorIn(field("focus")?.split(",") ?? []) };
}

export class Options {
  constructor(readonly host: HTMLElement) {}

  /** Whether it is the full page. */
  get isPlayground(): boolean {
    return !BUILD_STANDALONE && this.host.getAttribute("chrome") === "full";
  }

  get panels(): Set<string> {
    return new Set(words(this.host.getAttribute("panels") ?? USUAL_PANELS));
  }

  get sliders(): string[] {
    return words(this.host.getAttribute("sliders"));
  }

  get ghosts(): string[] {
    return words(this.host.getAttribute("ghosts"));
  }

  /** Where the one sweep of a draggable figure ends, and where it starts if not at the spawn. */
  get probe(): { from: DVec3 | undefined; to: DVec3 } | undefined {
    const parts = words(this.host.getAttribute("probe"));
    const [from, to] = [vectorIn(parts.slice(0, -3)), vectorIn(parts.slice(-3))];
    return to && (from || parts.length === 3) ? { from, to } : undefined;
  }

  get poster(): string | undefined {
    return this.host.getAttribute("poster") ?? undefined;
  }

  get alt(): string | undefined {
    return this.host.getAttribute("alt") ?? undefined;
  }

  /** The playground's address, if one is known. */
  get playground(): string | undefined {
    const given = this.host.getAttribute("playground");
    if (given === null) return hasSite() ? publicAddress() : undefined;
    const address = URL.canParse(given, document.baseURI) ? new URL(given, document.baseURI) : undefined;
    return address?.protocol.startsWith("http") ? address.href : undefined;
  }
}

/** "Open in playground". Its address is made when it is about to be used, so that it has the state of that moment. */
export function playgroundLink(stores: Stores, options: Options): TemplateResult | typeof nothing {
  const address = options.panels.has("playground") ? options.playground : undefined;
  if (!address) return nothing;
  const update = (event: Event): void => {
    const anchor = event.currentTarget as HTMLAnchorElement;
    stores.runs.attempt((run) => {
      anchor.href = address;
      anchor.href = run.link(presentationOf(stores, run), address);
    }, "Could not open the playground: ");
    if (!anchor.hash && event.type === "click") event.preventDefault();
  };
  return html`<a class="icon" href=${address} target="_blank" rel="noopener" aria-label="Open in playground" title="Open in playground"
    @pointerdown=${update} @focus=${update} @click=${update}>${glyph("out")}</a>`;
}
