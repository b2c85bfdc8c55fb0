// The card that holds the side section.
import { html, nothing, type TemplateResult } from "lit";
import { floorCheck, gapOf, VERDICTS } from "../floor-check.js";
import type { Scene } from "../overlay.js";

export function sectionCard(scene: Scene): TemplateResult {
  if (scene.focus) {
    return html`<figure class="section card solid" part="section">
      <figcaption><b>At the contact</b><span>dashed: where it began</span></figcaption>
      <canvas role="img" aria-label="Side section of the chosen sweep, with its contact magnified"></canvas>
    </figure>`;
  }
  const check = floorCheck(scene);
  const { floor } = check?.event ?? scene.subject;
  const unchecked = floor.walkable ? VERDICTS.walkable : ({ text: "No floor check", tone: "muted" } as const);
  const { text, tone } = check ? VERDICTS[check.event.verdict] : unchecked;
  const threshold = scene.run.setting(scene.followed, "perch_radius_threshold");
  return html`<figure class="section card solid" part="section">
    <figcaption>
      <b class="tone-${tone}">${text}</b>
      ${floor.walkable ? html`<span>gap ${gapOf({ floor }).toFixed(2)} cm</span>` : nothing}
    </figcaption>
    <canvas role="img" aria-label="Side section of the capsule's foot, with the floor gap magnified"></canvas>
    <p>${
      threshold === 0
        ? "PerchRadiusThreshold is 0, Unreal’s default, so perching never runs."
        : `PerchRadiusThreshold is ${threshold} here. At Unreal’s default of 0, perching never runs.`
    }</p>
  </figure>`;
}
