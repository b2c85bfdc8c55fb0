import type { Frame } from "../build/wasm/sweeplab.js";
import { READERS } from "./figure/configure.js";
import { Figure } from "./figure/figure.js";
import { FIX, isFixed, settingsFor } from "./figure/fix.js";
import { sourceOf } from "./figure/source.js";
import { listenToKeys, listenToPointer } from "./input/listen.js";
import { leading } from "./lab/dwell.js";
import { findEntry } from "./lab/focus.js";
import { newest, pastMoves } from "./lab/history.js";
import { messageOf } from "./lab/lab.js";
import { present, presentationOf } from "./lab/presentation.js";
import type { Run } from "./lab/run.js";
import { locateSite } from "./share/address.js";
import { Player } from "./ui/player.js";

export type { Frame };

/** A setting's value: a quantity, a switch, or one of a list of words. */
export type ParamValue = number | boolean | string;

export interface SweepLabEventMap extends Omit<HTMLElementEventMap, "error"> {
  /** The scenario is drawn. */
  load: Event;
  /** It could not be loaded. The element shows the message too. */
  error: CustomEvent<{ message: string }>;
  play: Event;
  pause: Event;
  /** The tick on show has changed. At most one for each frame drawn. */
  tick: CustomEvent<{ tick: number }>;
  /** The reader has moved one of the figure's sliders. */
  paramchange: CustomEvent<{ name: string; value: ParamValue }>;
}

const SOURCES = ["src", "preset"];
/** These only change how the element is drawn. */
const LOOKS = ["theme", "sliders", "poster", "alt", "playground"];
/** How near the viewport a figure starts to load. */
const NEAR = "400px";

locateSite(import.meta.url);

const playground = () => import("./playground.js");

/** `<sweep-lab>`: a live figure of a scenario. docs/embedding.md lists its attributes, parts and custom properties. */
export class SweepLabElement extends HTMLElement {
  static readonly observedAttributes = [...SOURCES, ...LOOKS, ...Object.keys(READERS), "probe"];

  readonly #figure = new Figure(this);
  readonly #player = new Player(this.attachShadow({ mode: "open" }), this.#figure);
  readonly #lab = this.#player.lab;
  #connection: AbortController | undefined;
  #onConnect: (() => void) | undefined;
  #ready: Promise<void> | undefined;
  /** Counts loads, so that a slow one cannot overwrite a later one. */
  #loads = 0;
  /** The tick rate that the scenario came with. */
  #rate = 1;
  /** What `play()` or `pause()` last asked for, which outranks `autoplay`. */
  #wanted: boolean | undefined;

  /** Settles once the scenario is drawn, and rejects with the cause if it can't be. Reading it starts the load at once. */
  get ready(): Promise<void> {
    return this.#ensureLoading();
  }

  /** The tick on show. */
  get tick(): number {
    return this.#lab.run?.goal ?? this.#lab.run?.tick ?? 0;
  }

  get paused(): boolean {
    return !this.#lab.playing;
  }

  play(): void {
    this.#wanted = true;
    this.#lab.setPlaying(true);
  }

  pause(): void {
    this.#wanted = false;
    this.#lab.setPlaying(false);
  }

  /** Goes to a tick, earlier or later. */
  seek(tick: number): void {
    if (!Number.isInteger(tick) || tick < 0 || tick >= 2 ** 32) {
      throw new RangeError(`seek() takes a whole number of ticks from 0, not ${tick}.`);
    }
    this.#requireRun();
    this.#lab.seek(tick);
  }

  /** The current tick's frames: one for each view and character. */
  frames(): Frame[] {
    return this.#settledRun().frames();
  }

  /** A setting of the character on show, by its name in a scenario. `"fix"` is whether the scenario's fix is on. */
  getParam(name: string): ParamValue | undefined {
    const run = this.#requireRun();
    return name === FIX ? isFixed(run) : run.setting(this.#lab.followed, name);
  }

  /** Gives every character a setting from the start, and simulates the run again to the same tick. Throws the cause if it is refused. */
  setParam(name: string, value: ParamValue): void {
    const [lab, run] = [this.#lab, this.#requireRun()];
    for (const [each, to] of settingsFor(run, name, value)) lab.whatIf.suppose(run, each, to, this.#figure.ghosts.includes("before"));
    lab.travel(run.goal ?? 0);
  }

  /**
   * Pauses, and shows one part of the current tick alone: its nth sweep from 0, a sweep by purpose ("step_down"), a decision
   * ("step_up") or a function ("FindFloor"). `null` shows everything again. Gives whether the tick has such a part.
   */
  highlight(what: number | string | null): boolean {
    const [lab, run] = [this.#lab, this.#settledRun()];
    if (what !== null) lab.setPlaying(false);
    lab.picked = what === null ? undefined : findEntry(run, lab.inspectedView, lab.followed, what);
    lab.changed();
    return lab.picked !== undefined;
  }

  /** The plain sentence for the current tick. Empty at tick 0. */
  explain(): string {
    return leading(newest(pastMoves(this.#settledRun(), this.#lab.inspectedView, this.#lab.followed)))?.move.headline ?? "";
  }

  /** A share link that opens the playground in the present state. Throws if the scenario is too large for one. */
  link(): string {
    const run = this.#settledRun();
    return run.session.link(presentationOf(this.#lab, run), this.#figure.playground ?? "");
  }

  /** The picture with its labels, as a PNG: a poster, for instance. */
  toBlob(): Promise<Blob> {
    this.#settledRun();
    const canvas = this.#player.snapshot();
    return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The figure has no size.")))));
  }

  override addEventListener<K extends keyof SweepLabEventMap>(type: K, listener: (this: SweepLabElement, event: SweepLabEventMap[K]) => unknown, options?: boolean | AddEventListenerOptions): void;
  override addEventListener(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void;
  override addEventListener(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void {
    super.addEventListener(type, listener, options);
  }

  connectedCallback(): void {
    const { signal } = (this.#connection = new AbortController());
    const [{ shell }, lab] = [this.#player, this.#lab];
    const full = (lab.isPlayground = !BUILD_STANDALONE && this.getAttribute("chrome") === "full");
    const listenToPads = (): void => void (lab.driver.gamepads.enabled = shell.engaged());
    listenToPads();
    for (const type of ["focus", "blur"]) shell.picture.addEventListener(type, listenToPads, { signal });
    listenToKeys(lab, full ? window : this, signal);
    listenToPointer(lab, shell.picture, shell.engaged, signal);
    if (!BUILD_STANDALONE && full) {
      void playground().then(({ connect, headerTools }) => {
        shell.headerTools = headerTools;
        if (!signal.aborted) connect(lab, signal);
      }, () => undefined);
    }
    this.#player.connect(signal);
    this.#onConnect?.();
    const sightings = new IntersectionObserver((entries) => entries.some(({ isIntersecting }) => isIntersecting) && this.#ensureLoading(), { rootMargin: NEAR });
    if (full || this.getAttribute("loading") === "eager") void this.#ensureLoading();
    else sightings.observe(this);
    signal.addEventListener("abort", () => sightings.disconnect());
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
    this.#connection = undefined;
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (SOURCES.includes(name) && this.#ready) {
      this.#ready = undefined;
      void this.#ensureLoading();
    }
    if (name === "probe") void this.#player.setProbe();
    this.#lab.attempt((run) => READERS[name]?.(this.#lab, run, this, this.#rate));
    this.#lab.changed();
  }

  #requireRun(): Run {
    const { run, fault } = this.#lab;
    if (!run || fault?.crashed) throw new Error(fault?.detail ?? "The scenario has not loaded yet: await `ready` first.");
    return run;
  }

  /** The run, once it has reached the tick that it is on its way to. */
  #settledRun(): Run {
    const run = this.#requireRun();
    if (run.goal !== undefined) this.#lab.seek(run.goal);
    return run;
  }

  #ensureLoading(): Promise<void> {
    if (!this.#ready) {
      const ready = (this.#ready = this.#load(++this.#loads));
      // The element shows the cause itself, so a page that ignores `ready` has missed nothing.
      void ready.then(() => new Event("load"), (error: unknown) => new CustomEvent("error", { detail: { message: messageOf(error) } }))
        .then((event) => ready === this.#ready && this.dispatchEvent(event));
    }
    return this.#ready;
  }

  /** Opens the scenario that the element names. The attributes outrank the scenario's own presentation. */
  async #open(load: number): Promise<void> {
    const [lab, source] = [this.#lab, sourceOf(this)];
    try {
      const text = await source.read();
      if (load !== this.#loads) return;
      const { notice } = lab;
      lab.open(text, { repeatable: true, ...(source.preset && { preset: source.preset }) });
      // A damaged link's message outlasts the tour that is opened in its place.
      if (lab.isPlayground) lab.notice = notice;
    } catch (error) {
      if (load !== this.#loads) return;
      const title = `Could not open ${source.name}`;
      if (lab.run) lab.notice = `${title}: ${messageOf(error)}`;
      else lab.fault = { title, detail: messageOf(error) };
      this.#player.redraw();
      throw new Error(`${title}: ${messageOf(error)}`, { cause: error });
    }
    const run = lab.run!;
    this.#rate = run.info.tick_rate;
    present(lab, run.info.presentation, false);
    for (const [name, read] of Object.entries(READERS)) if (this.hasAttribute(name)) lab.guard(() => read(lab, run, this, this.#rate));
    const autoplays = this.hasAttribute("autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    lab.setPlaying(this.#wanted ?? autoplays);
    await this.#player.setProbe();
  }

  async #load(load: number): Promise<void> {
    const lab = this.#lab;
    if (!this.#connection) {
      const earlier = this.#onConnect;
      await new Promise<void>((resolve) => (this.#onConnect = () => resolve(earlier?.())));
    }
    // Inline JSON is not there until the parser has passed it.
    if (document.readyState === "loading") await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
    const page = !BUILD_STANDALONE && lab.isPlayground && !lab.run ? await playground().catch(() => undefined) : undefined;
    if (!(await page?.resume(lab).catch(() => false))) {
      await this.#open(load);
      page?.offerDraft(lab);
    }
    if (load !== this.#loads) return this.ready;
    await this.#player.drawFirst();
    if (lab.fault) throw new Error(lab.fault.detail);
  }
}

if (!customElements.get("sweep-lab")) customElements.define("sweep-lab", SweepLabElement);

declare global {
  interface HTMLElementTagNameMap {
    "sweep-lab": SweepLabElement;
  }
}
