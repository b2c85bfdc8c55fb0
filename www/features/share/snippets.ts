// The HTML that the Embed dialog hands out. Every value in it is escaped, since a scenario's text is anyone's.
import { publicAddress } from "../../lib/address.js";
import { words } from "../../lib/text.js";

/** A switch has the empty text. */
export type Attributes = Record<string, string>;

/** CSS pixels: a figure with only a picture and a play bar, and what each other part adds in a post's narrow column. */
const HEIGHTS: Record<string, number> = { plain: 400, slider: 36, steps: 64, packets: 200, map: 360, side: 280 };

/** With this height, the picture keeps its own whatever lies under it. */
export function heightOf({ panels = "", sliders = "" }: Attributes, hasSteps: boolean): number {
  const below = new Set(words(panels).map((panel) => (/^(why|script)/.test(panel) ? "side" : panel)));
  const parts = ["plain", ...below, ...words(sliders).map(() => "slider"), hasSteps ? "steps" : ""];
  return parts.reduce((sum, part) => sum + (HEIGHTS[part] ?? 0), 0);
}

/** Reserves the figure's room before its script has come. */
const roomFor = (height: number): string => `display:block;width:100%;aspect-ratio:16/10;min-height:${height}px`;

const escaped = (text: string): string =>
  text.replaceAll(/[&<>"'\p{Cc}]/gu, (character) => (character === "&" ? "&amp;" : `&#${character.codePointAt(0)};`));

const tag = (name: string, attributes: Attributes, content = ""): string =>
  `<${name}${Object.entries(attributes)
    .map(([key, value]) =>
      value === "" && key !== "overlays" && key !== "panels" ? ` ${key}` : ` ${key}="${escaped(value)}"`,
    )
    .join("")}>${content}</${name}>`;

/** A file of this version. A later release has a folder of its own, so an old post keeps working. */
const versioned = (file: string): string => publicAddress(`v${BUILD_VERSION}/${file}`);

export function elementSnippet(src: string, attributes: Attributes, height: number): string {
  return `${tag("script", { type: "module", src: versioned("sweep-lab.js") })}\n${tag("sweep-lab", { ...attributes, style: roomFor(height), src })}`;
}

export function iframeSnippet(link: string, attributes: Attributes, height: number, title: string): string {
  const src = `${versioned("embed.html")}?${new URLSearchParams(attributes)}${link.slice(link.indexOf("#"))}`;
  return tag("iframe", { title, loading: "lazy", style: `${roomFor(height)};border:0`, src });
}

/** A page that needs nothing else. `script` is the one-file build. */
export function standalonePage(script: string, scenario: string, attributes: Attributes, title: string): string {
  // These escapes mean "<" in JSON, and in JavaScript's strings and patterns, and can't end the element.
  const json = tag("script", { type: "application/json" }, scenario.replaceAll("<", "\\u003c"));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
${tag("title", {}, escaped(title))}
<link rel="icon" href="data:,">
<style>body{margin:0}sweep-lab{height:100dvh;aspect-ratio:auto;min-height:0;--sweeplab-radius:0}</style>
${tag("sweep-lab", { ...attributes, playground: publicAddress() }, json)}
${tag("script", { type: "module" }, script.replaceAll(/<(?=\/script|!--)/gi, "\\x3C"))}
</html>
`;
}
