import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { type Lab, SPEEDS } from "../lab/lab.js";
import { type Glyph, glyph } from "./glyphs.js";

export function iconButton(name: string, icon: Glyph, action: () => void, key?: string): TemplateResult {
  return html`<button class="icon ${icon}" aria-label=${name} title=${key ? `${name} (${key})` : name} @click=${action}>${glyph(icon)}</button>`;
}

/** The slider that moves through time: over a figure's range if it has one, else over the recording. */
export function scrubber(lab: Lab): TemplateResult {
  const { tick = 0, end = 0, goal, info } = lab.run ?? {};
  const [rate, now] = [info?.tick_rate ?? 1, goal ?? tick];
  const range = lab.range && lab.range === lab.homeRange ? lab.range : { from: 0, to: end / rate };
  const scrub = (event: Event) => {
    lab.setPlaying(false);
    lab.travel((event.target as HTMLInputElement).valueAsNumber);
  };
  return html`<input class="scrubber" type="range" aria-label="Tick" aria-valuetext="tick ${now}, ${(now / rate).toFixed(2)} s"
    min=${Math.round(range.from * rate)} max=${Math.round(range.to * rate)} .value=${live(String(now))} @input=${scrub} />`;
}

/** The bar along the bottom: time, and the ways to move through it. `middle` takes the scrubber's place, and `end` follows the rest. */
export function transport(lab: Lab, middle = scrubber(lab), end?: unknown): TemplateResult {
  const { tick = 0, goal, info } = lab.run ?? {};
  const now = goal ?? tick;
  const setSpeed = (event: Event) => {
    lab.speed = Number((event.target as HTMLSelectElement).value);
    lab.changed();
  };
  const speeds = SPEEDS.includes(lab.speed) ? SPEEDS : [...SPEEDS, lab.speed].toSorted((a, b) => a - b);
  return html`<div class="transport" part="transport" role="group" aria-label="Time" ?inert=${!lab.run || lab.fault !== undefined}>
    ${iconButton(lab.playing ? "Pause" : "Play", lab.playing ? "pause" : "play", () => lab.setPlaying(!lab.playing), "P")}
    ${iconButton("Previous tick", "previous", () => lab.stepBack(), ",")}
    ${iconButton("Next tick", "next", () => lab.stepOnce(), ".")}
    ${iconButton("Reset", "reset", () => lab.reset())}
    ${middle}
    <span class="time"><b>${(now / (info?.tick_rate ?? 1)).toFixed(2)} s</b><span>tick ${now}</span></span>
    <select class="speed" aria-label="Speed" @change=${setSpeed}>
      ${speeds.map((speed) => html`<option value=${speed} .selected=${live(lab.speed === speed)}>${speed}×</option>`)}
    </select>
    ${end}
  </div>`;
}
