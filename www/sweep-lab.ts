import type { Frame } from "../build/wasm/sweeplab.js";
import tour from "../scenarios/tour.json?raw";
import { loadEngine } from "./engine.js";
import { listenToDrops, listenToKeys, listenToPointer } from "./input/listen.js";
import { fetchScenario } from "./lab/files.js";
import { messageOf } from "./lab/lab.js";
import { Player } from "./ui/player.js";

export type { Frame };

/**
 * `<sweep-lab>`: a live figure of a scenario.
 *
 * - `src`: the scenario's address. Without it, the built-in tour.
 * - `overlays`: any of `sweeps floor step-up network`.
 * - `autoplay`: start without waiting for `play()`.
 * - `chrome="full"`: the playground, which fills the window and takes its keys. Read when the element is connected.
 */
export class SweepLabElement extends HTMLElement {
  static readonly observedAttributes = ["src", "overlays"];

  readonly #player = new Player(this.attachShadow({ mode: "open" }));
  readonly #lab = this.#player.lab;
  #connection: AbortController | undefined;
  #onConnect: (() => void) | undefined;
  #ready: Promise<void> | undefined;
  /** Counts loads, so that a slow one cannot overwrite a later one. */
  #loads = 0;
  /** What `play()` or `pause()` last asked for, which outranks `autoplay`. */
  #wanted: boolean | undefined;

  /** Settles once the current `src` is drawn. Rejects with the cause if it can't be. */
  get ready(): Promise<void> {
    return this.#ensureLoading();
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
    return this.#requireRun().frames();
  }

  connectedCallback(): void {
    const { signal } = (this.#connection = new AbortController());
    const { shell } = this.#player;
    const lab = this.#lab;
    shell.full = this.getAttribute("chrome") === "full";
    const engaged = () => shell.full || this.matches(":focus-within");
    lab.driver.gamepads.enabled = engaged();
    this.addEventListener("focusin", () => (lab.driver.gamepads.enabled = true), { signal });
    this.addEventListener("focusout", () => (lab.driver.gamepads.enabled = shell.full), { signal });
    listenToKeys(lab, shell.full ? window : this, signal);
    listenToPointer(lab, shell.picture, engaged, signal);
    if (shell.full) listenToDrops(lab, this, signal);
    this.#player.connect(signal);
    this.#onConnect?.();
    void this.#ensureLoading();
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
    this.#connection = undefined;
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === "overlays") {
      this.#lab.overlays = new Set(value?.split(/[\s,]+/));
      this.#lab.changed();
    } else if (old !== value && this.#ready) {
      this.#ready = undefined;
      void this.#ensureLoading();
    }
  }

  #requireRun() {
    const { run, fault } = this.#lab;
    if (!run || fault?.crashed) throw new Error(fault?.detail ?? "The scenario has not loaded yet: await `ready` first.");
    return run;
  }

  #ensureLoading(): Promise<void> {
    if (!this.#ready) {
      this.#ready = this.#load(++this.#loads);
      // The element shows the cause itself, so a page that ignores `ready` has missed nothing.
      this.#ready.catch(() => undefined);
    }
    return this.#ready;
  }

  async #load(load: number): Promise<void> {
    const lab = this.#lab;
    if (!this.#connection) {
      const earlier = this.#onConnect;
      await new Promise<void>((resolve) => (this.#onConnect = () => resolve(earlier?.())));
    }
    const src = this.getAttribute("src");
    try {
      const source = src ? await fetchScenario(src) : await loadEngine().then(() => tour);
      if (load === this.#loads) lab.open(source);
    } catch (error) {
      if (load !== this.#loads) return this.ready;
      const title = `Could not open ${src ?? "the playground"}`;
      if (lab.run) lab.notice = `${title}: ${messageOf(error)}`;
      else lab.fault = { title, detail: messageOf(error) };
      this.#player.redraw();
      throw new Error(`${title}: ${messageOf(error)}`, { cause: error });
    }
    if (load !== this.#loads) return this.ready;
    lab.setPlaying(this.#wanted ?? this.hasAttribute("autoplay"));
    this.#player.draw(0);
    if (lab.fault) throw new Error(lab.fault.detail);
  }
}

if (!customElements.get("sweep-lab")) customElements.define("sweep-lab", SweepLabElement);

declare global {
  interface HTMLElementTagNameMap {
    "sweep-lab": SweepLabElement;
  }
}
