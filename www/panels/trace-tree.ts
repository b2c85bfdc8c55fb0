import { html, nothing, type TemplateResult } from "lit";
import type { TraceEntry } from "../engine.js";
import { interest, isRealStep } from "../lab/history.js";
import { VERDICTS } from "../overlays/floor-check.js";
import { toneOf } from "../overlays/purposes.js";
import type { Tone } from "../palette.js";

interface TraceNode {
  entry: TraceEntry;
  children: TraceNode[];
}

function nest(entries: TraceEntry[]): TraceNode[] {
  const roots: TraceNode[] = [];
  const path: TraceNode[] = [];
  for (const entry of entries) {
    while (path.length > 0 && path.at(-1)!.entry.depth >= entry.depth) path.pop();
    const node = { entry, children: [] };
    (path.at(-1)?.children ?? roots).push(node);
    path.push(node);
  }
  return roots;
}

/** The colour that the entry has in the view. */
export function toneOfEntry({ event }: TraceEntry): Tone {
  switch (event.type) {
    case "sweep":
    case "line":
    case "overlap":
      return toneOf(event.purpose);
    case "floor":
      return VERDICTS[event.verdict].tone;
    case "step_up":
      return event.rejection ? "refused" : isRealStep(event) ? "step" : "muted";
    case "correction":
      return "refused";
    default:
      return "muted";
  }
}

const holds = (node: TraceNode, entry: TraceEntry | undefined): boolean =>
  node.entry === entry || node.children.some((child) => holds(child, entry));

const lastSentence = (node: TraceNode): string => (node.children.length > 0 ? lastSentence(node.children.at(-1)!) : node.entry.text);

function branch(node: TraceNode, headline: TraceEntry | undefined, level: number): TemplateResult {
  const { entry, children } = node;
  const name = entry.event.type === "enter" ? html`<code>${entry.event.function}</code>` : entry.text;
  if (children.length === 0) {
    const query = ["sweep", "line", "overlap"].includes(entry.event.type);
    return html`<li class="leaf tone-${toneOfEntry(entry)} ${query ? "query" : ""} ${interest(entry) > 1 ? "notable" : ""}">${name}</li>`;
  }
  // Only the way to the headline starts open. A closed call shows how it ended.
  return html`<li><details ?open=${level < 2 || holds(node, headline)}>
    <summary>${name}<span>${lastSentence(node)}</span></summary>
    <ul>${children.map((child) => branch(child, headline, level + 1))}</ul>
  </details></li>`;
}

export function traceTree(entries: TraceEntry[], headline: TraceEntry | undefined): TemplateResult | typeof nothing {
  return entries.length > 0 ? html`<ul class="tree">${nest(entries).map((node) => branch(node, headline, 0))}</ul>` : nothing;
}
