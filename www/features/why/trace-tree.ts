// An update as a tree of Unreal's functions, down to each query and decision.
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Hit, TraceEntry } from "../../engine/index.js";
import { covered, type Focus, isQuery, isSame } from "../../state/focus.js";
import type { PastMove } from "../../state/past-moves.js";
import type { App } from "../app.js";
import { toneOfEntry } from "../../overlays/focus.js";
import { hasSite, siteAddress } from "../../lib/address.js";
import { lineLink } from "./line-link.js";
import { settingLabel } from "../../ui/names.js";

const vector = (value: readonly number[], digits: number): string =>
  value.map((each) => (each + 0).toFixed(digits).replace(/^-(?=[0.]+$)/, "")).join(", ");

function hitTable(app: App, hit: Hit): TemplateResult {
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

/** The ways to an entry's line of the script, its setting and its lesson. */
export function references(app: App, { setting, lesson, event }: TraceEntry): TemplateResult | typeof nothing {
  const open = (): void => app.tabs.open("Settings", setting);
  const line = "line" in event ? event.line : undefined;
  if (!setting && !lesson && !line) return nothing;
  return html`<p class="references">
    ${line ? lineLink(app, line) : nothing}
    ${setting && app.isPlayground ? html`<button class="link" @click=${open}>${settingLabel(setting)}</button>` : nothing}
    ${lesson && hasSite() ? html`<a class="link" href=${siteAddress(`course/${lesson}.html`)} target="_blank" rel="noopener">Lesson: ${lesson.replace("-", " ")}</a>` : nothing}
  </p>`;
}

/** Scrolls the panel alone, and never the page around it. Lit calls this before the element is in the page. */
const reveal = (element?: Element): void =>
  queueMicrotask(() => {
    const page = element?.closest(".page");
    if (!element || !page) return;
    const [inner, outer] = [element.parentElement!.getBoundingClientRect(), page.getBoundingClientRect()];
    page.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
  });

function node(app: App, focus: Focus, level: number): TemplateResult {
  const { move, index } = focus;
  const [entry, { length }] = [move.entries[index]!, covered(focus)];
  const hover = (hovered: Focus | undefined) => (): void => {
    if (!app.playback.playing) app.selection.hover(hovered);
  };
  const pick = (): void => {
    app.playback.setPlaying(false);
    if (!isShown(app, focus)) return app.playback.seek(focus.tick);
    app.selection.pick(isSame(app.selection.picked, focus) ? undefined : focus);
  };
  if (entry.event.type !== "enter") {
    const picked = isSame(app.selection.picked, focus);
    return html`<li class="leaf tone-${toneOfEntry(entry)} ${isQuery(entry) ? "query" : ""} ${entry.notable ? "notable" : ""}">
      <button aria-expanded=${picked} @click=${pick} @pointerenter=${hover(focus)} @pointerleave=${hover(undefined)}>${entry.text}</button>
      ${picked ? html`<div ${ref(reveal)}>${"hit" in entry.event ? hitTable(app, entry.event.hit) : nothing} ${references(app, entry)}</div>` : nothing}
    </li>`;
  }
  const holds = (at: number | undefined): boolean => at !== undefined && at > index && at < index + length;
  // Only the way to the headline, or to what is picked, starts open. A closed call shows how it ended.
  return html`<li><details .open=${level < 2 || holds(move.deciding) || (app.selection.picked?.move === move && holds(app.selection.picked.index))}>
    <summary @pointerenter=${hover(focus)} @pointerleave=${hover(undefined)}><code>${entry.text}</code><span>${length > 1 ? move.entries[index + length - 1]!.text : ""}</span></summary>
    <ul>${nodes(app, focus, index + 1, index + length, level + 1)}</ul>
  </details></li>`;
}

/** Whether an update is the latest of its character in its view, and so the one that a paused view shows. */
function isShown({ runs }: App, { move, tick }: Focus): boolean {
  return (
    runs.current?.history.findLast(({ moves }) =>
      moves.some(({ view, character }) => view === move.view && character === move.character),
    )?.tick === tick
  );
}

function nodes(app: App, past: Omit<Focus, "index">, from: number, to: number, level: number): TemplateResult[] {
  const made = [];
  for (let index = from; index < to; index += covered({ ...past, index }).length)
    made.push(node(app, { ...past, index }, level));
  return made;
}

export function traceTree(app: App, past: PastMove): TemplateResult {
  return html`<ul class="tree">${nodes(app, past, 0, past.move.entries.length, 0)}</ul>`;
}
