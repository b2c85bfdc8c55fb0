import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { type Lab, SPEEDS } from "../lab/lab.js";
import { type Glyph, glyph } from "./glyphs.js";

export function iconButton(name: string, icon: Glyph, action: () => void, key?: string): TemplateResult {
  return html`<button class="icon ${icon}" aria-label=${name} title=${key ? `${name} (${key})` : name} @click=${action}>${glyph(icon)}</button>`;
}

/** The bar along the bottom: time, and the ways to move through it. */
export function transport(lab: Lab): TemplateResult {
  const { tick = 0, end = 0, info } = lab.run ?? {};
  const time = `${(tick / (info?.tick_rate ?? 1)).toFixed(2)} s`;
  const scrub = (event: Event) => {
    lab.setPlaying(false);
    lab.seek((event.target as HTMLInputElement).valueAsNumber);
  };
  const setSpeed = (speed: number) => {
    lab.speed = speed;
    lab.changed();
  };
  return html`<div class="transport" role="group" aria-label="Time" ?inert=${!lab.run || lab.fault !== undefined}>
    ${iconButton(lab.playing ? "Pause" : "Play", lab.playing ? "pause" : "play", () => lab.setPlaying(!lab.playing), "P")}
    ${iconButton("Previous tick", "previous", () => lab.stepBack(), ",")}
    ${iconButton("Next tick", "next", () => lab.stepOnce(), ".")}
    ${iconButton("Reset", "reset", () => lab.reset())}
    <input type="range" aria-label="Tick" aria-valuetext="tick ${tick}, ${time}" min="0" max=${end} .value=${live(String(tick))} @input=${scrub} />
    <span class="time"><b>${time}</b><span>tick ${tick}</span></span>
    <div class="segments speeds" role="group" aria-label="Speed">
      ${SPEEDS.map((speed) => html`<button aria-pressed=${lab.speed === speed} @click=${() => setSpeed(speed)}>${speed}×</button>`)}
    </div>
  </div>`;
}
