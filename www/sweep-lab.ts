import type { Frame } from "./engine/index.js";
import { openSession } from "./engine/session.js";
import type { Playground } from "./playground/index.js";
import { highlight, READERS } from "./embed/attributes.js";
import { Options } from "./embed/options.js";
import { sourceOf } from "./embed/source.js";
import { listenToKeys, listenToPointer } from "./input/listen.js";
import { leading } from "./state/explained-tick.js";
import { newest, pastMoves } from "./state/past-moves.js";
import { messageOf } from "./lib/errors.js";
import { present, presentationOf } from "./state/presentation.js";
import type { Run } from "./state/run.js";
import { locateSite } from "./lib/address.js";
import { Player } from "./embed/player.js";

export type { Frame };

/** A setting's value: a quantity, a switch, or one of a list of words. */
export type ParamValue = number | boolean | string;

/** The settings whose value is a vector. */
export type VectorParam = `plane_constraint_${"normal" | "origin"}`;
type Vector = [x: number, y: number, z: number];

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

/** `<sweep-lab>`: a live figure of a scenario. docs/embedding.md lists its attributes, parts and custom properties. */
export class SweepLabElement extends HTMLElement {
  static readonly observedAttributes = [...SOURCES, ...LOOKS, ...Object.keys(READERS), "probe"];

  readonly #options = new Options(this);
  readonly #player = new Player(this.attachShadow({ mode: "open" }), this.#options);
  readonly #app = this.#player.app;
  #playground: Promise<Playground | undefined> | undefined;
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
    return this.#app.runs.current?.shownTick ?? 0;
  }

  get paused(): boolean {
    return !this.#app.playback.playing;
  }

  play(): void {
    this.#wanted = true;
    this.#app.playback.setPlaying(true);
  }

  pause(): void {
    this.#wanted = false;
    this.#app.playback.setPlaying(false);
  }

  /** Goes to a tick, earlier or later. */
  seek(tick: number): void {
    if (!Number.isInteger(tick) || tick < 0 || tick >= 2 ** 32) {
      throw new RangeError(`seek() takes a whole number of ticks from 0, not ${tick}.`);
    }
    this.#requireRun();
    this.#app.playback.seek(tick);
  }

  /** The current tick's frames: one for each view and character. */
  frames(): Frame[] {
    return this.#settledRun().frames();
  }

  /** A setting of the character on show, by its name in a scenario. `"fix"` is whether the scenario's fix is on. */
  getParam(name: VectorParam): Vector;
  getParam(name: string): ParamValue | undefined;
  getParam(name: string): ParamValue | Vector | undefined {
    return this.#requireRun().setting(this.#app.selection.followed, name);
  }

  /** Gives every character a setting from the start, and simulates the run again to the same tick. Throws the cause if it is refused. */
  setParam(name: string, value: ParamValue | Vector): void {
    const run = this.#requireRun();
    if (name === "fix" && run.info.fix && typeof value !== "boolean")
      throw new TypeError(`The fix is true or false, not ${value}.`);
    run.setWhatIf(name, value);
  }

  /**
   * Pauses, and shows one part of the current tick alone: its nth sweep from 0, a sweep by purpose ("step_down"), a decision
   * ("step_up") or any function, by today's name ("ServerMovePacked") or an older one ("ServerMove"). `null` shows
   * everything again. Gives whether the tick has such a part.
   */
  highlight(what: number | string | null): boolean {
    return highlight(this.#app, this.#requireRun(), what);
  }

  /** The plain sentence for the current tick. Empty at tick 0. */
  explain(): string {
    return (
      leading(newest(pastMoves(this.#settledRun(), this.#app.selection.inspectedView, this.#app.selection.followed)))
        ?.move.headline ?? ""
    );
  }

  /** A share link that opens the playground in the present state. Throws if the scenario is too large for one. */
  link(): string {
    const run = this.#settledRun();
    return run.link(presentationOf(this.#app, run), this.#options.playground ?? "");
  }

  /** The picture with its labels, as a PNG: a poster, for instance. */
  toBlob(): Promise<Blob> {
    this.#settledRun();
    return this.#player
      .fullSnapshot()
      .then(
        (canvas) =>
          new Promise((resolve, reject) =>
            canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The figure has no size.")))),
          ),
      );
  }

  override addEventListener<K extends keyof SweepLabEventMap>(
    type: K,
    listener: (this: SweepLabElement, event: SweepLabEventMap[K]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void {
    super.addEventListener(type, listener, options);
  }

  connectedCallback(): void {
    const { signal } = (this.#connection = new AbortController());
    const [{ shell }, app] = [this.#player, this.#app];
    const full = app.isPlayground;
    const listenToPads = (): void => app.driver.gamepads.enable(shell.engaged());
    listenToPads();
    for (const type of ["focus", "blur"]) shell.picture.addEventListener(type, listenToPads, { signal });
    listenToKeys(app.driver, full ? window : this, shell.picture, signal);
    listenToPointer(app.driver, shell.picture, shell.engaged, signal);
    void this.#page()?.then((page) => signal.aborted || page?.connect(signal));
    this.#player.connect(signal);
    this.#onConnect?.();
    const sightings = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && this.#ensureLoading(),
      { rootMargin: NEAR },
    );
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
    this.#read(name);
    this.#app.changed();
  }

  #read(attribute: string): void {
    const { app, whatIf } = this.#player;
    app.runs.attempt((run) => READERS[attribute]?.({ app, whatIf, run, host: this, rate: this.#rate }));
  }

  /** Undefined for a figure, or if the page's own code can't be fetched. */
  #page(): Promise<Playground | undefined> | undefined {
    const { app, whatIf, shell } = this.#player;
    if (BUILD_STANDALONE || !app.isPlayground) return undefined;
    return (this.#playground ??= import("./playground/index.js").then(
      ({ Playground }) => {
        const page = new Playground(app, whatIf);
        shell.usePage(page);
        return page;
      },
      () => undefined,
    ));
  }

  #requireRun(): Run {
    const run = this.#app.runs.working;
    if (!run)
      throw new Error(this.#app.notices.fault?.detail ?? "The scenario has not loaded yet: await `ready` first.");
    return run;
  }

  /** The run, once it has reached the tick that it is on its way to. */
  #settledRun(): Run {
    const run = this.#requireRun();
    if (run.goal !== undefined) this.#app.playback.seek(run.goal);
    return run;
  }

  #ensureLoading(): Promise<void> {
    if (!this.#ready) {
      const ready = (this.#ready = this.#load(++this.#loads));
      // The element shows the cause itself, so a page that ignores `ready` has missed nothing.
      void ready
        .then(
          () => new Event("load"),
          (error: unknown) => new CustomEvent("error", { detail: { message: messageOf(error) } }),
        )
        .then((event) => ready === this.#ready && this.dispatchEvent(event));
    }
    return this.#ready;
  }

  /** Opens the scenario that the element names. The attributes outrank the scenario's own presentation. */
  async #open(load: number): Promise<void> {
    const [app, source] = [this.#app, sourceOf(this)];
    try {
      const read = await source.read();
      const session = await openSession(read);
      if (load !== this.#loads) return session.free();
      const { refusal } = app.notices;
      const origin = { repeatable: true, named: true, ...(source.preset && { preset: source.preset }) };
      app.runs.replaceAll(app.runs.create(session, origin, "text" in read ? read.text : undefined));
      // A damaged link's message outlasts the tour that is opened in its place.
      if (app.isPlayground) app.notices.refuse(refusal);
    } catch (error) {
      if (load !== this.#loads) return;
      const title = `Could not open ${source.name}`;
      if (app.runs.current) app.notices.refuse(`${title}: ${messageOf(error)}`);
      else app.notices.stop({ title, detail: messageOf(error) });
      throw new Error(`${title}: ${messageOf(error)}`, { cause: error });
    }
    const run = app.runs.current!;
    this.#rate = run.info.tick_rate;
    present(app, run.info.presentation, false);
    for (const name of Object.keys(READERS)) if (this.hasAttribute(name)) this.#read(name);
    const autoplays = this.hasAttribute("autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    app.playback.setPlaying(this.#wanted ?? (autoplays && !app.selection.picked));
    await this.#player.setProbe();
  }

  async #load(load: number): Promise<void> {
    const app = this.#app;
    if (!this.#connection) {
      const earlier = this.#onConnect;
      await new Promise<void>((resolve) => (this.#onConnect = () => resolve(earlier?.())));
    }
    // Inline JSON is not there until the parser has passed it.
    if (document.readyState === "loading")
      await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
    const page = app.runs.current ? undefined : await this.#page();
    if (!(await page?.resume().catch(() => false))) {
      await this.#open(load);
      page?.welcome();
    }
    if (load !== this.#loads) return this.ready;
    await this.#player.drawFirst();
    if (app.notices.fault) throw new Error(app.notices.fault.detail);
  }
}

if (!customElements.get("sweep-lab")) customElements.define("sweep-lab", SweepLabElement);

declare global {
  interface HTMLElementTagNameMap {
    "sweep-lab": SweepLabElement;
  }
}
