import type { Figure } from "../figure/figure.js";
import { composePanes, sceneOf } from "../lab/frame.js";
import { Lab } from "../lab/lab.js";
import { BEST_QUALITY, Governor } from "../render/quality.js";
import { Stage } from "../render/stage.js";
import { Surface } from "../render/surface.js";
import { drawSection } from "../section/section.js";
import { type Layout, Shell } from "./shell.js";
import { Theme } from "./theme.js";

/** Milliseconds between updates of the words and numbers while playing. Nobody reads faster. */
const READOUT_INTERVAL = 100;

const NO_WEBGL = {
  title: "This browser can’t draw the level",
  detail: "SweepLab needs WebGL 2. Turn on hardware acceleration or try another browser. You can still save the scenario, and run it with the sweeplab command.",
};

const players = new WeakMap<HTMLElement, Player>();

/** The player of one of our own elements, such as the Embed dialog's preview. */
export const playerOf = (element: HTMLElement): Player => players.get(element)!;

/** Seconds in which any easing of the camera is over. */
const SETTLING_TIME = 10;

/** Runs one element's frames: time, then the controls, then the picture. It idles while nothing changes. */
export class Player {
  readonly lab = new Lab(() => this.redraw());
  readonly shell: Shell;
  readonly canvas: HTMLCanvasElement;
  /** Time passes only in `snapshot`. */
  filming = false;
  readonly #theme = new Theme();
  readonly #governor = new Governor();
  #stage: Stage | undefined;
  #layout: Layout | undefined;
  #stale = true;
  #readoutAt = 0;
  #scheduled = false;
  #connected = false;
  #onScreen = true;
  /** There is simulating left to do in the background. */
  #busy = false;
  /** What the page was last told. */
  #told = { tick: 0, playing: false };

  constructor(root: ShadowRoot, readonly figure: Figure) {
    this.shell = new Shell(root, this.lab, figure);
    this.canvas = this.shell.canvas;
    players.set(figure.host, this);
  }

  /** Starts drawing, until `signal` aborts. */
  connect(signal: AbortSignal): void {
    this.#connected = true;
    const resizes = new ResizeObserver(() => this.redraw());
    const sightings = new IntersectionObserver((entries) => {
      this.#onScreen = entries.at(-1)!.isIntersecting;
      this.redraw();
    });
    resizes.observe(this.shell.picture);
    sightings.observe(this.shell.root.host);
    this.#theme.prefersDark.addEventListener("change", () => this.redraw(), { signal });
    this.shell.root.addEventListener("toggle", () => this.redraw(), { signal, capture: true });
    document.addEventListener("visibilitychange", () => {
      this.lab.clock.rest();
      this.lab.driver.keyboard.releaseAll();
      this.redraw();
    }, { signal });
    signal.addEventListener("abort", () => {
      this.#connected = false;
      resizes.disconnect();
      sightings.disconnect();
      this.#stage?.release();
      this.#stage?.surface.detach(this);
      this.#stage = undefined;
    });
    this.draw(0);
  }

  redraw(): void {
    this.#stale = true;
    this.#schedule();
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame((now) => {
      this.#scheduled = false;
      const { lab } = this;
      const visible = this.#connected && this.#onScreen && !document.hidden && !this.filming;
      if (now - this.#readoutAt >= READOUT_INTERVAL) [this.#stale, this.#readoutAt] = [true, now];
      if (visible) this.draw(lab.clock.frame(now));
      if (visible && lab.run && !lab.fault && (lab.playing || lab.camera.moving || this.#busy || lab.run.judging)) this.#schedule();
      else lab.clock.rest();
    });
  }

  /** Starts or ends the figure of one move, as the element's attribute says. */
  async setProbe(): Promise<void> {
    const [{ lab }, target] = [this, this.figure.probe];
    if (!lab.run || (!target && !lab.probe)) return;
    lab.probe = target && new (await import("../figure/probe.js")).Probe(lab, this.shell.picture, target);
    lab.pointerTool = lab.probe?.onPointer;
    lab.setPlaying(false);
  }

  /** Draws a run that has just been opened, once it has reached the tick that it opens at. */
  async drawFirst(): Promise<void> {
    this.redraw();
    this.draw(0);
    while (this.lab.run?.goal !== undefined && !this.lab.fault) {
      await new Promise((resolve) => setTimeout(resolve));
      this.draw(0);
    }
  }

  /** The picture and its labels on one canvas. WebGL's can be read only in the task that drew it. */
  snapshot(seconds = this.lab.playing ? 0 : SETTLING_TIME): HTMLCanvasElement {
    this.#stale = true;
    this.draw(seconds);
    const { width, height } = this.canvas;
    const copy = Object.assign(document.createElement("canvas"), { width, height });
    for (const layer of this.shell.picture.querySelectorAll("canvas")) copy.getContext("2d")!.drawImage(layer, 0, 0, width, height);
    return copy;
  }

  #tell(): void {
    const [{ playing, run }, told, { host }] = [this.lab, this.#told, this.figure];
    const tick = run?.goal === undefined ? run?.tick ?? 0 : told.tick;
    this.#told = { tick, playing };
    if (playing !== told.playing) host.dispatchEvent(new Event(playing ? "play" : "pause"));
    if (tick !== told.tick) host.dispatchEvent(new CustomEvent("tick", { detail: { tick } }));
  }

  /** No WebGL context is made until there is something to draw. */
  #makeStage(): Stage | undefined {
    const surface = Surface.get();
    surface?.attach(this);
    return surface && new Stage(surface, this.canvas);
  }

  /** Lets some seconds pass, and draws. */
  draw(seconds: number): void {
    try {
      this.#frame(seconds);
    } catch (error) {
      this.lab.crash(error);
      this.shell.render(undefined);
    }
    this.#tell();
  }

  #frame(seconds: number): void {
    const { lab } = this;
    const { run } = lab;
    if (!this.#connected) return;
    if (run && !(this.#stage ??= this.#makeStage())) lab.fault ??= NO_WEBGL;
    if (!run || lab.fault || !this.#stage) {
      this.shell.render(undefined);
      return;
    }
    lab.advance(seconds);
    const wasBusy = this.#busy;
    this.#busy = lab.work();
    if (lab.fault) return void this.shell.render(undefined);
    const stale = this.#stale || (wasBusy && !this.#busy);
    if (!stale && !lab.playing && !lab.camera.moving) return;
    if (stale && run.networked) run.refresh();
    if (stale) lab.probe?.update();
    const picture = run.picture(lab.playing ? lab.clock.alpha : undefined);
    const subjects = picture.views.map((view) => view.characters[lab.followed]!);
    if (run.goal === undefined) lab.camera.update(subjects, seconds, { playing: lab.playing, driving: run.driven.has(lab.followed) });

    const scene = sceneOf(lab, run, picture, lab.focus?.move.view ?? lab.homeView);
    if (stale) this.#theme.read(this.figure.host);
    // Drawing may itself ask for another frame.
    this.#stale = false;
    if (stale || this.#layout?.panes.length !== lab.views.length) this.#layout = this.shell.render(scene);
    const [{ size, panes, obstacles, section }, { palette }] = [this.#layout, this.#theme];
    // On the way to a goal, the last picture stays.
    if (size.width >= 1 && size.height >= 1 && run.goal === undefined) {
      const quality = lab.playing && !this.filming ? this.#governor.after(seconds) : BEST_QUALITY;
      this.#stage.draw(run.shapes, composePanes(lab, run, picture, panes), { size, obstacles, palette, quality, still: !lab.playing });
      if (section) drawSection(section.canvas, section.size, scene, palette);
      this.shell.dock?.draw(run, palette, stale);
    }
    // Last, because lettering a canvas after the cursor has moved would make the browser work out styles early.
    this.shell.timeline?.draw(run, run.goal === undefined ? scene.time : run.goal / run.info.tick_rate, palette, stale);
  }
}
