import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { SPEEDS } from "../state/playback.js";
import type { Stores } from "../state/stores.js";
import { type Glyph, glyph } from "./glyphs.js";

export function iconButton(name: string, icon: Glyph, action: () => void, key?: string): TemplateResult {
  return html`<button class="icon ${icon}" aria-label=${name} title=${key ? `${name} (${key})` : name} @click=${action}>${glyph(icon)}</button>`;
}

/** The slider that moves through time: over a figure's range if it has one, else over the recording. */
export function scrubber({ runs, playback }: Stores): TemplateResult {
  const { tick = 0, end = 0, goal, info } = runs.current ?? {};
  const [rate, now] = [info?.tick_rate ?? 1, goal ?? tick];
  const range = playback.range && playback.range === playback.homeRange ? playback.range : { from: 0, to: end / rate };
  const scrub = (event: Event) => {
    playback.setPlaying(false);
    playback.travel((event.target as HTMLInputElement).valueAsNumber);
  };
  return html`<input class="scrubber" type="range" aria-label="Tick" aria-valuetext="tick ${now}, ${(now / rate).toFixed(2)} s"
    min=${Math.round(range.from * rate)} max=${Math.round(range.to * rate)} .value=${live(String(now))} @input=${scrub} />`;
}

/** The bar along the bottom: time, and the ways to move through it. `middle` takes the scrubber's place, and `end` follows the rest. */
export function transport(stores: Stores, reset: () => void, middle = scrubber(stores), end?: unknown): TemplateResult {
  const { runs, playback, notices } = stores;
  const { tick = 0, goal, info } = runs.current ?? {};
  const now = goal ?? tick;
  const setSpeed = (event: Event) => playback.setSpeed(Number((event.target as HTMLSelectElement).value));
  const speeds = SPEEDS.includes(playback.speed) ? SPEEDS : [...SPEEDS, playback.speed].toSorted((a, b) => a - b);
  return html`<div class="transport" part="transport" role="group" aria-label="Time" ?inert=${!runs.current || notices.fault !== undefined}>
    ${iconButton(playback.playing ? "Pause" : "Play", playback.playing ? "pause" : "play", () => playback.setPlaying(!playback.playing), "P")}
    ${iconButton("Previous tick", "previous", () => playback.stepBack(), ",")}
    ${iconButton("Next tick", "next", () => playback.stepOnce(), ".")}
    ${iconButton("Reset", "reset", reset)}
    ${middle}
    <span class="time"><b>${(now / (info?.tick_rate ?? 1)).toFixed(2)} s</b><span>tick ${now}</span></span>
    <select class="speed" aria-label="Speed" @change=${setSpeed}>
      ${speeds.map((speed) => html`<option value=${speed} .selected=${live(playback.speed === speed)}>${speed}×</option>`)}
    </select>
    ${end}
  </div>`;
}
