import { html, type TemplateResult } from "lit";
import type { Hit } from "../../engine/index.js";
import type { App } from "../app.js";

const vector = (value: readonly number[], digits: number): string =>
  value.map((each) => (each + 0).toFixed(digits).replace(/^-(?=[0.]+$)/, "")).join(", ");

export function hitTable(app: App, hit: Hit): TemplateResult {
  const { collider } = hit;
  const struck = !collider
    ? "nothing"
    : "shape" in collider
      ? (app.runs.current?.shapes[collider.shape]?.name ?? `shape ${collider.shape}`)
      : app.runs.current?.info.characters[collider.character]?.name;
  const fields = {
    TraceStart: vector(hit.trace_start, 2),
    TraceEnd: vector(hit.trace_end, 2),
    Time: hit.time.toFixed(4),
    Distance: hit.distance.toFixed(3),
    bBlockingHit: hit.blocking,
    bStartPenetrating: hit.start_penetrating,
    PenetrationDepth: hit.penetration_depth.toFixed(3),
    Location: vector(hit.location, 2),
    ImpactPoint: vector(hit.impact_point, 2),
    Normal: vector(hit.normal, 3),
    ImpactNormal: vector(hit.impact_normal, 3),
    Component: struck,
  };
  return html`<table class="hit" aria-label="Hit">${Object.entries(fields).map(([name, value]) => html`<tr><th scope="row">${name}</th><td>${String(value)}</td></tr>`)}</table>`;
}
