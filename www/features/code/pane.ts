// The function behind the picked entry, with the line that decides lit.
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import type { TraceEntry } from "../../engine/index.js";
import { scriptLine, sourceOf } from "../../engine/script.js";
import { toneOfEntry } from "../../overlays/focus.js";
import { entryOf, type Focus } from "../../state/focus.js";
import { OnDemand } from "../../ui/on-demand.js";
import { iconButton } from "../../ui/transport.js";
import type { App } from "../app.js";
import css from "./code.css?inline";
import { coloured } from "./colours.js";
import { type Excerpt, excerptOf, excerptOfCall, type Span } from "./excerpt.js";
import { numbersOf } from "./numbers.js";
import { reveal, revealPicked } from "./pick.js";
import { fetchSource } from "./sources.js";

/** These happen at their own line. Any other event reports something that was decided. */
const ACTS = new Set<TraceEntry["event"]["type"]>(["sweep", "line", "overlap", "change"]);
/** Lines of a script that are shown on each side of the one that ran. */
const SCRIPT_REACH = 60;
/** The share of the spare height that lies above the lit lines. */
const ABOVE_LIT = 0.45;

const holds = ([first, last]: Span, at: number): boolean => at >= first && at <= last;

/** Lit calls this before the element is in the page. */
function scrollToLit(listing?: Element): void {
  queueMicrotask(() => {
    const lit = listing?.querySelector<HTMLElement>(".decides");
    if (!listing || !lit) return;
    listing.scrollTop = lit.offsetTop - Math.max(listing.clientHeight - lit.offsetHeight, 0) * ABOVE_LIT;
    const page = listing.closest(".page");
    if (page) revealPicked(page);
  });
}

function listingOf(entry: TraceEntry, lines: string[], { shown, decides, follows }: Excerpt): TemplateResult {
  const margin = Math.max(lines[shown[0]]!.search(/\S/), 0);
  const row = (at: number): TemplateResult => {
    const code = lines[at]!.trimStart();
    // Half of each indent, for a narrow panel. A style property, because a strict host forbids the attribute.
    const indent = (element?: Element): void =>
      (element as HTMLElement | undefined)?.style.setProperty(
        "--indent",
        `${Math.max(lines[at]!.length - code.length - margin, 0) / 2}ch`,
      );
    return html`<div class="code-line ${follows.some((span) => holds(span, at)) ? "follows" : ""}"><span aria-hidden="true">${at + 1}</span><code ${ref(indent)}>${coloured(code)}</code></div>`;
  };
  const rows = (first: number, last: number) => Array.from({ length: last + 1 - first }, (_, at) => row(first + at));
  const numbers = numbersOf(entry, lines.slice(decides[0], decides[1] + 1).join(" "));
  // A new function each time, so that `ref` runs again for another line.
  return html`<div class="listing" role="group" aria-label="Source" tabindex="0" ${ref((element) => scrollToLit(element))}>
    ${rows(shown[0], decides[0] - 1)}
    <div class="decides" aria-current="true">
      ${rows(...decides)}
      ${numbers.length > 0 ? html`<ul class="values" aria-label="Its numbers">${numbers.map(([name, text]) => html`<li>${name} <b>${text}</b></li>`)}</ul>` : nothing}
    </div>
    ${rows(decides[1] + 1, shown[1])}
  </div>`;
}

const excerptFor = ({ event }: TraceEntry, lines: string[], site: number): Excerpt =>
  event.type === "enter"
    ? excerptOfCall(lines, site, event.function)
    : excerptOf(lines, site, ACTS.has(event.type) ? undefined : event);

export class CodePane {
  readonly #files = new Map<string, OnDemand<string[]>>();

  constructor(readonly app: App) {
    app.styles.add(css);
  }

  #file(path: string): OnDemand<string[]> {
    const load = async (): Promise<string[]> => (await fetchSource(path))?.split(/\r?\n/) ?? [];
    if (!this.#files.has(path)) this.#files.set(path, new OnDemand(load, this.app.changed));
    return this.#files.get(path)!;
  }

  render(focus: Focus): TemplateResult {
    const entry = entryOf(focus);
    const [script, line] = [this.app.runs.current?.script, scriptLine(entry)];
    if (script && line) {
      const [lines, at] = [sourceOf(script).split("\n"), line - 1];
      const shown: Span = [Math.max(at - SCRIPT_REACH, 0), Math.min(at + SCRIPT_REACH, lines.length - 1)];
      return this.#frame(
        entry,
        "The script",
        lines,
        at < lines.length ? { shown, decides: [at, at], follows: [] } : undefined,
      );
    }
    const { file, line: site } = entry.site!;
    const fetched = this.#file(file);
    const lines = fetched.get();
    if (fetched.failed)
      return this.#frame(entry, file, "This file could not be fetched. Check the connection, then reload the page.");
    if (!lines) return this.#frame(entry, file, "Loading…");
    return this.#frame(entry, file, lines, site <= lines.length ? excerptFor(entry, lines, site - 1) : undefined);
  }

  /** `content` is the file's lines, or what to say in their place. */
  #frame(entry: TraceEntry, file: string, content: string[] | string, excerpt?: Excerpt): TemplateResult {
    const { selection } = this.app;
    const body = (): TemplateResult =>
      typeof content === "string" || !excerpt
        ? html`<p class="aside">${typeof content === "string" ? content : "This code is no part of the movement."}</p>`
        : listingOf(entry, content, excerpt);
    const tone = toneOfEntry(entry);
    return html`<section class="source tone-${tone === "muted" ? "move" : tone}" aria-label="The code that ran" ${ref(reveal)}>
      <header><code>${file}${excerpt ? `, line ${excerpt.decides[0] + 1}` : ""}</code>${iconButton("Close the code", "cross", () => selection.pick(undefined), "Esc")}</header>
      ${guard([entry, excerpt ? "" : content], body)}
    </section>`;
  }
}
