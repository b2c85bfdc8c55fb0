// The network's part of the timeline. It is fetched when a networked run is first shown.
import { html, nothing, type TemplateResult } from "lit";
import type { Smoothing } from "../../engine/index.js";
import type { App } from "../app.js";
import type { Run } from "../../state/run.js";
import type { Scene } from "../../overlays/overlay.js";
import type { Palette } from "../../lib/palette.js";
import { choice } from "../../ui/fields.js";
import { pixelRatio } from "../../render/quality.js";
import { glyph } from "../../ui/glyphs.js";
import { viewTitle } from "../../ui/names.js";
import { clamp } from "../../lib/vec.js";
import { Chart, type Point } from "../../ui/chart.js";
import { correctionAt, drawDiagram, LANE_MARGIN, type Marks, packetAt, type PacketPlace } from "./diagram.js";
import css from "./packet-view.css?inline";
import { explainCorrection } from "./explain-correction.js";
import { KEPT_SECONDS, netLog } from "./log.js";
import { type OpenPacket, packetCard } from "./packet.js";
import { drawPlots, plotsOf, RATE_WINDOW, subjectOf } from "./plots.js";
import { savedMoveQueue } from "./queue.js";
import storyCss from "./story.css?inline";
import { storyCard } from "./story.js";

/** Seconds across the diagram. */
const SPANS = [0.25, 1, 3, KEPT_SECONDS];
/** The share of the diagram that lies after the present, for packets on their way. */
const AHEAD = 0.1;
/** The diagram's share of the canvas; the plots have the rest. */
const DIAGRAM_SHARE = 0.52;
/** CSS pixels: the labels' column, which packet-view.css repeats as --gutter, the scales' column and the time axis. */
const GUTTER = { wide: 140, narrow: 90, narrowUnder: 560 };
const SCALES_WIDTH = 48;
const AXIS_HEIGHT = 16;
/** CSS pixels that a press may wander and still be a click. */
const CLICK_SLOP = 4;

const SMOOTHING: Record<Smoothing, string> = {
  disabled: "snaps with the capsule",
  linear: "closes the gap steadily",
  exponential: "fast, then slowly",
  replay: "plays the past back",
};

const key = (withRpcs: boolean): TemplateResult => html`<ul class="key">
  <li class="tone-move">${glyph("arrow")}Move</li>
  <li class="tone-floor"><svg class="glyph" viewBox="0 0 16 16" aria-hidden="true"><path d="M1 8h14m-4-3.5L15 8l-4 3.5" fill="none" stroke="currentColor" /></svg>Ack</li>
  <li class="tone-refused heavy">${glyph("arrow")}Correction</li>
  <li class="tone-muted">${glyph("dashes")}State</li>
  ${withRpcs ? html`<li class="tone-trigger heavy">${glyph("dashes")}RPC</li>` : nothing}
  <li class="tone-refused">${glyph("cross")}Lost</li>
  <li class="tone-refused"><i></i>Corrected<span>(click for why)</span></li>
</ul>`;

export class PacketView {
  readonly #canvas = Object.assign(document.createElement("canvas"), {
    tabIndex: 0,
    role: "application",
    ariaLabel: "Packet diagram and plots. Page Up and Page Down step through the packets.",
  });
  #span = 1;
  /** Seconds by which the diagram has been dragged into the past. */
  #back = 0;
  #packet: OpenPacket | undefined;
  /** The moment that `#back` and `#packet` belong to. */
  #moment: { run: Run; tick: number } | undefined;
  #drawn: { marks: Marks; pixelsPerSecond: number } | undefined;
  #press: { x: number; back: number; dragged: boolean } | undefined;

  /** Whether it is unfolded until the user chooses. */
  hasRoom = false;
  #opened: boolean | undefined;

  get open(): boolean {
    return this.#opened ?? this.hasRoom;
  }

  constructor(readonly app: App) {
    app.styles.add(css, storyCss);
    const canvas = this.#canvas;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#press = { x: event.offsetX, back: this.#back, dragged: false };
      // Nothing that is scrolling past can be aimed at.
      app.playback.setPlaying(false);
    });
    canvas.addEventListener("pointermove", (event) => this.#move([event.offsetX, event.offsetY]));
    canvas.addEventListener(
      "pointerup",
      (event) => this.#press?.dragged === false && this.#click([event.offsetX, event.offsetY]),
    );
    canvas.addEventListener("lostpointercapture", () => (this.#press = undefined));
    canvas.addEventListener("keydown", (event) => {
      // The arrow keys drive the second character.
      const by = { PageUp: -1, PageDown: 1, Escape: 0 }[event.key];
      if (by === undefined) return;
      event.preventDefault();
      this.#step(by);
    });
  }

  #move(point: Point): void {
    const [press, drawn] = [this.#press, this.#drawn];
    if (!drawn) return;
    if (!press) {
      this.#canvas.style.cursor = (correctionAt(drawn.marks, point) ?? packetAt(drawn.marks, point)) ? "pointer" : "";
      return;
    }
    press.dragged ||= Math.abs(point[0] - press.x) > CLICK_SLOP;
    if (press.dragged) this.#lookBack(press.back + (point[0] - press.x) / drawn.pixelsPerSecond);
  }

  #lookBack(seconds: number): void {
    this.#back = clamp(
      seconds,
      0,
      Math.max(Math.min(this.app.playback.time, KEPT_SECONDS) - this.#span * (1 - AHEAD), 0),
    );
    this.app.changed();
  }

  #centreOn(time: number): void {
    this.#lookBack(this.app.playback.time - time - this.#span * (0.5 - AHEAD));
  }

  #click(point: Point): void {
    if (!this.#drawn) return;
    const correction = correctionAt(this.#drawn.marks, point);
    this.#show(correction ? undefined : packetAt(this.#drawn.marks, point));
    if (correction) explainCorrection(this.app, correction.tick, correction.character);
  }

  #show(place: PacketPlace | undefined): void {
    this.app.runs.attempt((run) => {
      this.#follow(run);
      this.#packet = place && { ...place, lines: run.describePacket(place.tick, place.index) };
    });
  }

  #step = (by: number): void => {
    const { app } = this;
    if (by === 0 || !app.runs.current) return this.#show(undefined);
    app.playback.setPlaying(false);
    const { clients } = app.views;
    const all = netLog(app.runs.current)
      .frames.flatMap(({ tick, packets }) => packets.map((packet, index) => ({ tick, index, packet })))
      .filter(({ packet }) => clients.includes(packet.view));
    const at = all.findIndex(({ tick, index }) => tick === this.#packet?.tick && index === this.#packet.index);
    const next = at < 0 ? all.at(-1) : all[clamp(at + by, 0, all.length - 1)];
    this.#show(next);
    if (next) this.#centreOn(next.packet.sent);
  };

  #zoom(span: number): void {
    this.#span = span;
    if (this.#packet) this.#centreOn(this.#packet.packet.sent);
    else this.#lookBack(this.#back);
  }

  /** Once time moves, the diagram goes back to following it. */
  #follow(run: Run): void {
    if (this.#moment?.run === run && this.#moment.tick === run.tick) return;
    this.#moment = { run, tick: run.tick };
    this.#back = 0;
    this.#packet = undefined;
  }

  comparisonHeading({ run, picture, followed }: Scene, view: number): TemplateResult {
    const { smoothing } = picture.views[view]!.characters[followed]!;
    const info = run.info.views[view]!;
    const title = info.name.toLowerCase() === smoothing ? smoothing : `${viewTitle(info)}: ${smoothing}`;
    return html`<div class="heading solid"><h2>${title}</h2><span>${SMOOTHING[smoothing]}</span></div>`;
  }

  /** `withStory` is false where the side panel tells it. */
  render(run: Run, withStory: boolean): TemplateResult {
    const { app, open } = this;
    this.#follow(run);
    const { frames, rpcs } = netLog(run);
    const toggle = (): void => {
      this.#opened = !open;
      app.changed();
    };
    const names = run.info.views.slice(1).map(viewTitle);
    // With more clients than lanes, each lane's label is a menu.
    const lanes =
      names.length <= 2
        ? nothing
        : app.views.clients.map((view, place) => {
            const top =
              place === 0
                ? `${LANE_MARGIN}px`
                : `calc((100% - ${AXIS_HEIGHT}px) * ${DIAGRAM_SHARE} - ${LANE_MARGIN}px)`;
            const menu = choice(place === 0 ? "Upper lane" : "Lower lane", names, view - 1, (index) =>
              app.views.showClient(place, index + 1),
            );
            return html`<span class="lane" .style=${`top: ${top}`}>${menu}</span>`;
          });
    const card =
      open && this.#packet
        ? packetCard(run.info, this.#packet, this.#step)
        : withStory && run.explained
          ? storyCard(app, run, run.explained)
          : undefined;
    return html`<section class="dock" aria-label="Network timeline">
      <div class="bar">
        <button class="fold" aria-expanded=${open} @click=${toggle}>Packets</button>
        ${
          open
            ? html`${key(rpcs.length > 0)}
          <div class="segments" role="group" aria-label="Time across the diagram">
            ${SPANS.map((span) => html`<button aria-pressed=${span === this.#span} @click=${() => this.#zoom(span)}>${span} s</button>`)}
          </div>`
            : nothing
        }
      </div>
      ${open ? html`<div class="chart">${this.#canvas}${lanes}</div>${savedMoveQueue(run, subjectOf(app, run), frames.at(-1))}` : nothing}
      ${card ? html`<div class="detail card solid">${card}</div>` : nothing}
    </section>`;
  }

  /** The words and numbers at the sides are painted only when `stale`. */
  draw(run: Run, palette: Palette, stale: boolean): void {
    const [canvas, { app }] = [this.#canvas, this];
    const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, pixelRatio()];
    if (width === 0 || !run.networked) return;
    this.#follow(run);
    const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    const resized = canvas.width !== size.width || canvas.height !== size.height;
    if (resized) Object.assign(canvas, size);
    const context = canvas.getContext("2d")!;
    context.setTransform(ratio, 0, 0, ratio, 0, 0);

    const now = this.app.playback.time;
    const to = now - this.#back + this.#span * AHEAD;
    const left = width < GUTTER.narrowUnder ? GUTTER.narrow : GUTTER.wide;
    const chart = new Chart(
      context,
      palette,
      { left, right: width - SCALES_WIDTH, from: to - this.#span, to, now },
      stale || resized,
    );
    const log = netLog(run);
    // Older frames are off the left edge, and feed nothing that is on it.
    const oldest = (chart.axis.from - Math.max(log.longestFlight, RATE_WINDOW)) * run.info.tick_rate;
    const frames = log.frames.slice(
      Math.max(
        log.frames.findIndex(({ tick }) => tick >= oldest),
        0,
      ),
    );
    const bottom = height - AXIS_HEIGHT;
    const split = Math.round(bottom * DIAGRAM_SHARE);
    const chosen = { packet: this.#packet, correction: run.explained };
    chart.clipped(chart.withSides ? 0 : left, chart.withSides ? width : chart.axis.right, () => {
      context.clearRect(0, 0, width, height);
      chart.timeAxis(bottom);
      const marks = drawDiagram(
        chart,
        { top: 0, height: split },
        frames,
        run.info,
        app.views.clients.toSpliced(1, 0, 0),
        chosen,
      );
      drawPlots(
        chart,
        { top: split, height: bottom - split },
        frames.map(({ tick }) => tick / run.info.tick_rate),
        plotsOf(app, run, frames),
      );
      this.#drawn = { marks, pixelsPerSecond: chart.pixelsPerSecond };
    });
  }
}
