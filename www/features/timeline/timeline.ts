// The timeline: the whole recording at a glance, and the ways to move through it. It is fetched on demand.
import { html, nothing, type TemplateResult } from "lit";
import type { Mark } from "../../engine/index.js";
import type { App } from "../app.js";
import { goTo } from "../../state/presentation.js";
import type { Run } from "../../state/run.js";
import { Chart } from "../../ui/chart.js";
import type { Palette } from "../../lib/palette.js";
import { pixelRatio } from "../../render/quality.js";
import { glyph } from "../../ui/glyphs.js";
import { iconButton, scrubber } from "../../ui/transport.js";
import { clamp } from "../../lib/vec.js";
import { markGlyph, MARKS } from "./marks.js";
import { bands } from "./bands.js";
import { drawBands, drawStrip, HEAD_HEIGHT, PLOTS, ROWS } from "./strip.js";
import { StatePlots } from "./state-plots.js";
import timelineCss from "./timeline.css?inline";

/** Seconds. A live recording's axis grows by whole steps of this, or of a quarter of itself, so that it holds still. */
const AXIS_STEP = 10;
/** The fewest ticks across the timeline. */
const MIN_TICKS = 20;
const ZOOM = { button: 2.5, perPixel: 0.004 };
/** Seconds on each side of the present that a new loop takes in. */
const LOOP_REACH = 1;
/** CSS pixels within which a press takes hold of a loop's end, or snaps to a mark. */
const GRIP = 7;

type Drag = { what: "cursor" } | { what: "range"; anchor: number };

export class Timeline {
  readonly #canvas = document.createElement("canvas");
  readonly #cursor = Object.assign(document.createElement("i"), { className: "cursor" });
  readonly #state = new StatePlots();
  #mark: Mark = "step_up";
  /** Seconds on show. Undefined: the whole recording. */
  #window: { from: number; span: number } | undefined;
  #drag: Drag | undefined;
  /** What the canvas shows, so that it is painted again only when that changes. */
  #painted: unknown[] = [];
  #lastNow = 0;
  /** The plots are open while there is room for them, until the user folds or opens them. */
  #hasRoom = false;
  #opened: boolean | undefined;

  constructor(readonly app: App) {
    app.styles.add(timelineCss);
    app.playback.startSurveying();
  }

  setRoom(hasRoom: boolean): void {
    this.#hasRoom = hasRoom;
  }

  get plots(): boolean {
    return this.#opened ?? this.#hasRoom;
  }

  #whole(run: Run): number {
    const seconds = Math.max(run.end, MIN_TICKS) / run.info.tick_rate;
    const step = AXIS_STEP * 2 ** Math.max(Math.floor(Math.log2(seconds / AXIS_STEP / 4)), 0);
    return seconds > run.info.duration + 1 / run.info.tick_rate || run.driven.size > 0
      ? Math.ceil(seconds / step) * step
      : seconds;
  }

  #axis(run: Run): { from: number; span: number } {
    return this.#window ?? { from: 0, span: this.#whole(run) };
  }

  #show(run: Run, from: number, span: number): void {
    const whole = this.#whole(run);
    this.#window = span >= whole ? undefined : { from: clamp(from, 0, whole - span), span };
    this.app.changed();
  }

  #zoom(run: Run, factor: number, about = run.tick / run.info.tick_rate): void {
    const { from, span } = this.#axis(run);
    const next = Math.max(span * factor, MIN_TICKS / run.info.tick_rate);
    this.#show(run, about - ((about - from) * next) / span, next);
  }

  #timeAt(run: Run, { clientX }: MouseEvent): number {
    const [{ from, span }, { left, width }] = [this.#axis(run), this.#canvas.getBoundingClientRect()];
    return clamp(from + ((clientX - left) / width) * span, 0, run.end / run.info.tick_rate);
  }

  #press(run: Run, event: PointerEvent): void {
    const { app } = this;
    const [time, grip] = [this.#timeAt(run, event), (GRIP * this.#axis(run).span) / this.#canvas.clientWidth];
    const ends = app.playback.range ? [app.playback.range.from, app.playback.range.to] : [];
    const held = ends.findIndex((end) => Math.abs(end - time) < grip);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.#drag =
      held >= 0
        ? { what: "range", anchor: ends[1 - held]! }
        : event.shiftKey
          ? { what: "range", anchor: time }
          : { what: "cursor" };
    if (this.#drag.what === "range") return;
    const y = event.clientY - this.#canvas.getBoundingClientRect().top;
    const [tick, track] = [Math.round(time * run.info.tick_rate), run.track(app.selection.followed)];
    const near = y > ROWS.ruler + ROWS.band && y < HEAD_HEIGHT ? Math.ceil(grip * run.info.tick_rate) : 0;
    const offsets = Array.from({ length: 2 * near + 1 }, (_, at) => (at % 2 ? 1 : -1) * Math.ceil(at / 2));
    app.playback.setPlaying(false);
    app.playback.travel(
      tick + (offsets.find((offset) => tick + offset >= 0 && track.marksAt(tick + offset).length > 0) ?? 0),
    );
  }

  #move(run: Run, event: PointerEvent): void {
    const [{ app }, drag, time] = [this, this.#drag, this.#timeAt(run, event)];
    if (drag?.what === "range" && Math.abs(time - drag.anchor) * run.info.tick_rate >= 1) {
      app.playback.setRange({ from: Math.min(time, drag.anchor), to: Math.max(time, drag.anchor), loop: true });
    }
    if (drag?.what === "cursor") app.playback.scrub(Math.round(time * run.info.tick_rate));
  }

  #wheel(run: Run, event: WheelEvent, engaged: boolean): void {
    if (!engaged) return;
    event.preventDefault();
    const { from, span } = this.#axis(run);
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY))
      this.#show(run, from + (event.deltaX * span) / this.#canvas.clientWidth, span);
    else this.#zoom(run, Math.exp(event.deltaY * ZOOM.perPixel), this.#timeAt(run, event));
  }

  #jump(run: Run, direction: 1 | -1): void {
    const { app } = this;
    const tick = run.track(app.selection.followed).find(this.#mark, run.tick, direction);
    app.notices.tell(
      tick === undefined
        ? {
            text: `There is no ${direction > 0 ? "later" : "earlier"} “${MARKS[this.#mark].title}” mark in the recording.`,
          }
        : undefined,
    );
    app.playback.setPlaying(false);
    if (tick !== undefined) goTo(app, tick);
  }

  #toggleLoop(run: Run): void {
    const now = run.tick / run.info.tick_rate;
    const to = Math.min(now + LOOP_REACH, Math.max(run.end, 1) / run.info.tick_rate);
    this.app.playback.setRange(
      this.app.playback.range ? undefined : { from: Math.max(to - 2 * LOOP_REACH, 0), to, loop: true },
    );
  }

  /** What goes in the middle of the transport bar. */
  controls(run: Run): TemplateResult {
    const { app } = this;
    const choose = (mark: Mark): void => {
      this.#mark = mark;
      app.playback.setPauseOn(app.playback.pauseOn && mark);
    };
    const togglePause = (): void => app.playback.setPauseOn(app.playback.pauseOn ? undefined : this.#mark);
    const marks = (Object.keys(MARKS) as Mark[]).filter((mark) => mark !== "correction" || run.networked);
    const title = MARKS[this.#mark].title.toLowerCase();
    return html`
      <button class="icon" aria-label="Loop" aria-pressed=${app.playback.range !== undefined} title="Loop (or shift-drag on the timeline)" @click=${() => this.#toggleLoop(run)}>${glyph("loop")}</button>
      <div class="finder">
        ${iconButton(`Previous ${title}`, "left", () => this.#jump(run, -1))}
        <div class="segments marks" role="group" aria-label="Kind of mark">
          ${marks.map(
            (
              mark,
            ) => html`<button aria-pressed=${mark === this.#mark} aria-label=${MARKS[mark].title} title=${MARKS[mark].title} @click=${() => choose(mark)}>
            ${markGlyph(mark)}<span>${MARKS[mark].title}</span></button>`,
          )}
        </div>
        <select aria-label="Kind of mark" @change=${(event: Event) => choose(marks[(event.target as HTMLSelectElement).selectedIndex]!)}>
          ${marks.map((mark) => html`<option .selected=${mark === this.#mark}>${MARKS[mark].title}</option>`)}
        </select>
        ${iconButton(`Next ${title}`, "right", () => this.#jump(run, 1))}
        <button class="switch tone-ink" role="switch" aria-checked=${app.playback.pauseOn !== undefined} aria-label="Pause when this happens" title="Pause when this happens" @click=${togglePause}><i></i>Pause on it</button>
      </div>`;
  }

  #explainButton(): TemplateResult {
    const open = (): void => this.app.tabs.open("Why", "stretch");
    return html`<button aria-label="Explain this stretch" @pointerdown=${(event: Event) => event.stopPropagation()} @click=${open}>Explain</button>`;
  }

  /** `engaged` says whether the wheel is ours. */
  render(run: Run, engaged: () => boolean): TemplateResult {
    const { app, plots } = this;
    const [track, { from, span }] = [run.track(app.selection.followed), this.#axis(run)];
    const share = (time: number): number => clamp((100 * (time - from)) / span, 0, 100);
    const reading = ({ column, digits, unit }: (typeof PLOTS)[number]): string => {
      const value = run.tick < track.length ? track.value(run.tick, column) : NaN;
      return Number.isNaN(value) ? "none" : `${value.toFixed(digits)} ${unit}`;
    };
    const fold = (): void => {
      this.#opened = !plots;
      app.changed();
    };
    return html`<section class="timeline" part="timeline" aria-label="Timeline">
      <div class="gutter">
        <div class="head">
          <button class="fold" aria-expanded=${plots} @click=${fold}>Plots</button>
          ${iconButton("Zoom out of the timeline", "minus", () => this.#zoom(run, ZOOM.button))}
          ${iconButton("Zoom into the timeline", "plus", () => this.#zoom(run, 1 / ZOOM.button))}
        </div>
        ${plots ? PLOTS.map((plot) => html`<p><span>${plot.title}</span><b>${reading(plot)}</b></p>`) : nothing}
        ${plots ? this.#state.gutter(app, run) : nothing}
      </div>
      <div class="strip" @pointerdown=${(event: PointerEvent) => this.#press(run, event)} @pointermove=${(event: PointerEvent) => this.#move(run, event)}
        @lostpointercapture=${() => (this.#drag = undefined)} @wheel=${(event: WheelEvent) => this.#wheel(run, event, engaged())}>
        ${this.#canvas}
        ${app.playback.range ? html`<i class="range" .style=${`left:${share(app.playback.range.from)}%;right:${100 - share(app.playback.range.to)}%`}>${app.isPlayground ? this.#explainButton() : nothing}</i>` : nothing}
        ${this.#cursor} ${scrubber(app)}
      </div>
    </section>`;
  }

  /** `now` is in seconds. The cursor moves on every frame; the rest is painted only when `stale`. */
  draw(run: Run, now: number, palette: Palette, stale: boolean): void {
    const [canvas, shown] = [this.#canvas, this.#window];
    // A zoomed timeline turns the page when the cursor leaves it.
    if (shown && now !== this.#lastNow && !this.#drag && (now < shown.from || now > shown.from + shown.span))
      this.#show(run, now - shown.span / 5, shown.span);
    this.#lastNow = now;
    const { from, span } = this.#axis(run);
    const share = (now - from) / span;
    this.#cursor.style.cssText = share < 0 || share > 1 ? "display:none" : `left:${(100 * share).toFixed(3)}%`;
    if (!stale) return;

    const [track, width, height, ratio] = [
      run.track(this.app.selection.followed),
      canvas.clientWidth,
      canvas.clientHeight,
      pixelRatio(),
    ];
    const state = [
      track,
      track.length,
      run.revision,
      from,
      span,
      width,
      height,
      ratio,
      palette,
      this.#mark,
      this.#state.chosen,
      bands.get(run),
    ];
    if (width === 0 || state.every((value, at) => value === this.#painted[at])) return;
    this.#painted = state;
    Object.assign(canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
    const context = canvas.getContext("2d")!;
    context.scale(ratio, ratio);
    const chart = new Chart(context, palette, { left: 0, right: width, from, to: from + span, now });
    drawStrip(chart, track, this.#mark, this.plots, run.script?.modes);
    drawBands(chart, track.rate, bands.get(run) ?? []);
    if (this.plots) this.#state.draw(chart, run, track.character);
  }
}
