// A tick as a tree of Unreal's functions, down to each query and decision.
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { TraceEntry } from "../../engine/index.js";
import { toneOfEntry } from "../../overlays/focus.js";
import { isQuery, isSame } from "../../state/focus.js";
import type { TickTree } from "../../state/simulated-run.js";
import type { App } from "../app.js";
import { pickEntry, reveal } from "../code/pick.js";
import { hitTable } from "./hit-table.js";
import { type Line, outline } from "./outline.js";
import { references } from "./references.js";

const REPLAY = "ClientUpdatePositionAfterServerUpdate";
/** The calls that make up one replayed move. */
const REPLAYED = new Set(["PrepMoveFor", "MoveAutonomous"]);
/** Calls that start closed, wherever they are: a closed call shows how it ended, and that is all that these have to say. */
const BRIEF = new Set([
  "MoveAlongFloor",
  "FindFloor",
  "StepUp",
  "SlideAlongSurface",
  "AdjustFloorHeight",
  "IsValidLandingSpot",
  "ResolvePenetration",
  "GetLedgeMove",
]);

const formerly = ({ older }: TraceEntry) => (older ? html`<small>formerly ${older}</small>` : nothing);

/** One tick's tree, with the calls that the user has opened and closed. */
export class TraceTree {
  /** Counts those, so that the panel knows when to draw again. */
  toggles = 0;
  readonly #opened = new Map<string, boolean>();

  constructor(
    readonly app: App,
    readonly tree: TickTree,
  ) {}

  get #picked(): number | undefined {
    const { picked } = this.app.selection;
    return picked?.move === this.tree.move ? picked.index : undefined;
  }

  #entry({ index }: Line): TraceEntry {
    return this.tree.move.entries[index]!;
  }

  render(): TemplateResult {
    const [{ entries }, { everyCall }] = [this.tree.move, this.app.selection];
    const lines = outline(entries, (index) => everyCall || !entries[index]!.folded || index === this.#picked);
    return html`<ul class="tree">${lines.map((line) => this.#line(line))}</ul>`;
  }

  /** What is picked is always in sight. Otherwise the user's choice holds, and then the way to the headline is open. */
  #fold(name: string, from: number, to: number, usually: boolean): { open: boolean; toggle(): void } {
    const { selection } = this.app;
    const holds = (at: number | undefined): boolean => at !== undefined && at >= from && at < to;
    const key = `${name} ${from} ${selection.everyCall}`;
    const open = holds(this.#picked) || (this.#opened.get(key) ?? (usually || holds(this.tree.move.deciding)));
    const toggle = (): void => {
      this.#opened.set(key, !open);
      this.toggles++;
      selection.pick(holds(this.#picked) ? undefined : selection.picked);
    };
    return { open, toggle };
  }

  #button(line: Line, label: unknown): TemplateResult {
    const [{ app }, focus] = [this, { ...this.tree, index: line.index }];
    // On a move, so that a line which appears under a resting pointer does not take over the picture.
    const hover = (on: boolean) => (): void => {
      if (!app.playback.playing && on !== isSame(app.selection.hovered, focus))
        app.selection.hover(on ? focus : undefined);
    };
    return html`<button class="line" aria-pressed=${line.index === this.#picked} @click=${() => pickEntry(app, focus)}
      @pointermove=${hover(true)} @pointerleave=${hover(false)}>${label}</button>`;
  }

  #line(line: Line, isReplayed = false): TemplateResult {
    const [{ app }, entry] = [this, this.#entry(line)];
    const picked = line.index === this.#picked;
    if (entry.event.type !== "enter")
      return html`<li class="leaf tone-${toneOfEntry(entry)} ${isQuery(entry) ? "query" : ""} ${entry.notable ? "notable" : ""}">
        ${this.#button(line, entry.text)}
        ${picked ? html`<div ${ref(reveal)}>${"hit" in entry.event ? hitTable(app, entry.event.hit) : nothing} ${references(app, entry)}</div>` : nothing}
      </li>`;
    const usually = !isReplayed && (app.selection.everyCall || !BRIEF.has(entry.text));
    const { open, toggle } = this.#fold(entry.text, line.index + 1, line.end, usually);
    const gist = open ? undefined : this.#gist(line, isReplayed);
    const way = line.way.map(({ text, older }) => (older ? `${text} (formerly ${older})` : text)).join(" › ");
    return html`<li class="call">
      <div>
        ${line.within.length > 0 ? html`<button class="twist" aria-expanded=${open} aria-label="Within ${entry.text}" @click=${toggle}></button>` : nothing}
        ${this.#button(line, html`${way ? html`<span class="way" title=${way}><bdi>${way} ›</bdi></span>` : nothing}<code>${entry.text}</code>${formerly(entry)}${gist ? html`<span class="gist">${gist}</span>` : nothing}`)}
        ${picked ? html`<div ${ref(reveal)}></div>` : nothing}
      </div>
      ${open && line.within.length > 0 ? html`<ul>${this.#within(line)}</ul>` : nothing}
    </li>`;
  }

  /** How a call ended. Replayed moves all end alike, and are told apart by how they begin. */
  #gist({ index, end }: Line, isReplayed: boolean): string | undefined {
    const said = this.tree.move.entries
      .slice(index, end)
      .filter(({ event, folded }) => !folded && event.type !== "enter");
    return said.at(isReplayed ? 0 : -1)?.text;
  }

  /** A replay may be dozens of moves, so they share one line until it is opened. */
  #within(line: Line): TemplateResult[] {
    const isMove = (each: Line): boolean => REPLAYED.has(this.#entry(each).text);
    const [first, last] = [line.within.findIndex(isMove), line.within.findLastIndex(isMove)];
    const plain = (from: number, to?: number) => line.within.slice(from, to).map((each) => this.#line(each));
    if (this.#entry(line).text !== REPLAY || first < 0) return plain(0);
    const moves = line.within.slice(first, last + 1);
    const count = moves.filter((each) => this.#entry(each).text === "MoveAutonomous").length;
    const { open, toggle } = this.#fold("replay", moves[0]!.index, moves.at(-1)!.end, false);
    const group = html`<li class="call">
      <div><button class="twist titled" aria-expanded=${open} @click=${toggle}>Replay of ${count}</button></div>
      ${open ? html`<ul>${moves.map((each) => this.#line(each, true))}</ul>` : nothing}
    </li>`;
    return [...plain(0, first), group, ...plain(last + 1)];
  }
}
