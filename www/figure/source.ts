// Where a figure's scenario comes from: an address, a share link, a preset or inline JSON.
import tour from "../../scenarios/tour.json?raw";
import { bake, isLink, loadEngine, OpenedLink } from "../engine.js";
import { fetchScenario } from "../lab/files.js";

export interface Source {
  /** What messages call it. */
  name: string;
  preset?: string;
  read(): Promise<string>;
}

async function readAddress(src: string): Promise<string> {
  // A link holds its scenario, so its host is never asked for anything.
  if (!/#v\d/.test(src) || !(await loadEngine().then(() => isLink(src.slice(src.indexOf("#")))))) return fetchScenario(src);
  const link = new OpenedLink(src);
  const scenario = link.scenario();
  link.free();
  return bake(scenario);
}

async function readPreset(name: string): Promise<string> {
  const address = BUILD_STANDALONE ? undefined : (await import("./presets.js")).presetAddress(name);
  if (!address) throw new Error("there is no such preset.");
  return fetchScenario(address);
}

export function sourceOf(element: HTMLElement): Source {
  const [src, preset] = [element.getAttribute("src"), element.getAttribute("preset")];
  const inline = element.querySelector(':scope > script[type="application/json"]')?.textContent;
  if (src) return { name: /#v\d/.test(src) ? "the link" : src, read: () => readAddress(src) };
  if (preset) return { name: `the preset “${preset}”`, preset, read: () => readPreset(preset) };
  if (typeof inline === "string") return { name: "the inline scenario", read: () => bake(inline) };
  return { name: "the playground", preset: "tour", read: () => loadEngine().then(() => tour) };
}
