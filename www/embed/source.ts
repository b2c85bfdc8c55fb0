// Where a figure's scenario comes from: an address, a share link, a preset or inline JSON.
import { isLink, loadEngine } from "../engine/index.js";
import type { Source } from "../engine/session.js";
import { fetchScenario } from "../features/files/fetch.js";

export interface NamedSource {
  /** What messages call it. */
  name: string;
  preset?: string;
  read(): Source | Promise<Source>;
}

async function readAddress(src: string): Promise<Source> {
  // A link holds its scenario, so its host is never asked for anything.
  const holdsLink = /#v\d/.test(src) && (await loadEngine().then(() => isLink(src.slice(src.indexOf("#")))));
  return holdsLink ? { link: src } : fetchScenario(src);
}

async function readPreset(name: string): Promise<Source> {
  const address = BUILD_STANDALONE ? undefined : (await import("../features/files/presets.js")).presetAddress(name);
  if (!address) throw new Error("there is no such preset.");
  return fetchScenario(address);
}

async function readTour(): Promise<Source> {
  const [tour] = await Promise.all([import("../../scenarios/tour.json?raw"), loadEngine()]);
  return { text: tour.default };
}

export function sourceOf(element: HTMLElement): NamedSource {
  const [src, preset] = [element.getAttribute("src"), element.getAttribute("preset")];
  const inline = element.querySelector(':scope > script[type="application/json"]')?.textContent;
  if (src) return { name: /#v\d/.test(src) ? "the link" : src, read: () => readAddress(src) };
  if (preset) return { name: `the preset “${preset}”`, preset, read: () => readPreset(preset) };
  if (typeof inline === "string") return { name: "the inline scenario", read: () => ({ text: inline }) };
  return { name: "the playground", preset: "tour", read: readTour };
}
