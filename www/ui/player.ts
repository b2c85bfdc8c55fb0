import { composePanes, sceneOf } from "../lab/frame.js";
import { Lab } from "../lab/lab.js";
import { PALETTES } from "../palette.js";
import { BEST_QUALITY, Governor } from "../render/quality.js";
import { Stage } from "../render/stage.js";
import { Surface } from "../render/surface.js";
import { drawSection } from "../section/section.js";
import { type Layout, Shell } from "./shell.js";

/** Milliseconds between updates of the words and numbers while playing. Nobody reads faster. */
const READOUT_INTERVAL = 100;

const NO_WEBGL = {
  title: "This browser can’t draw the level",
  detail: "SweepLab needs WebGL 2. Turn on hardware acceleration or try another browser. You can still save the scenario, and run it with the sweeplab command.",
};

/** Runs one element's frames: time, then the controls, then the picture. It idles while nothing changes. */
export class Player {
  readonly lab = new Lab(() => this.redraw());
  readonly shell: Shell;
  readonly canvas: HTMLCanvasElement;
  readonly #dark = matchMedia("(prefers-color-scheme: dark)");
  readonly #governor = new Governor();
  #stage: Stage | undefined;
  #layout: Layout | undefined;
  #stale = true;
  #readoutAt = 0;
  #scheduled = false;
  #connected = false;
  #onScreen = true;

  constructor(root: ShadowRoot) {
    this.shell = new Shell(root, this.lab);
    this.canvas = this.shell.canvas;
  }

  /** Starts drawing, until `signal` aborts. */
  connect(signal: AbortSignal): void {
    const surface = Surface.get();
    this.#connected = true;
    if (surface) this.#stage ??= new Stage(surface, this.canvas);
    surface?.attach(this);
    const resizes = new ResizeObserver(() => this.redraw());
    const sightings = new IntersectionObserver((entries) => {
      this.#onScreen = entries.at(-1)!.isIntersecting;
      this.redraw();
    });
    resizes.observe(this.shell.picture);
    sightings.observe(this.shell.root.host);
    this.#dark.addEventListener("change", () => this.redraw(), { signal });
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
      surface?.detach(this);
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
      const visible = this.#connected && this.#onScreen && !document.hidden;
      if (now - this.#readoutAt >= READOUT_INTERVAL) [this.#stale, this.#readoutAt] = [true, now];
      if (visible) this.draw(lab.clock.frame(now));
      if (visible && lab.run && !lab.fault && (lab.playing || lab.camera.moving)) this.#schedule();
      else lab.clock.rest();
    });
  }

  /** Lets some seconds pass, and draws. */
  draw(seconds: number): void {
    try {
      this.#frame(seconds);
    } catch (error) {
      this.lab.crash(error);
      this.shell.render(undefined);
    }
  }

  #frame(seconds: number): void {
    const { lab } = this;
    const { run } = lab;
    if (run && !this.#stage) lab.fault ??= NO_WEBGL;
    if (!run || lab.fault || !this.#stage) {
      this.shell.render(undefined);
      return;
    }
    lab.advance(seconds);
    if (this.#stale && run.networked) run.refresh();
    const picture = run.picture(lab.playing ? lab.clock.alpha : undefined);
    const subjects = picture.views.map((view) => view.characters[lab.followed]!);
    lab.camera.update(subjects, seconds, { playing: lab.playing, driving: run.driven.has(lab.followed) });

    const scene = sceneOf(lab, run, picture, lab.homeView);
    if (this.#stale || this.#layout?.panes.length !== lab.views.length) this.#layout = this.shell.render(scene);
    this.#stale = false;
    const { size, panes, obstacles, section } = this.#layout;
    if (size.width < 1 || size.height < 1) return;
    const palette = PALETTES[this.#dark.matches ? "dark" : "light"];
    const quality = lab.playing ? this.#governor.after(seconds) : BEST_QUALITY;
    this.#stage.draw(run.shapes, composePanes(lab, run, picture, panes), { size, obstacles, palette, quality });
    if (section) drawSection(section.canvas, section.size, scene, palette);
    this.shell.dock?.draw(run, palette);
  }
}
