import type { Options } from "./options.js";
import { composePanes, sceneOf } from "./panes.js";
import { type App, createApp } from "../features/app.js";
import { WhatIf } from "../features/what-if/ghosts.js";
import {
  fetchOccasionalLayers,
  fetchTraceLayers,
  layers,
  needsOccasionalLayers,
  needsTraceLayers,
} from "../overlays/layers.js";
import type { Scene } from "../overlays/overlay.js";
import { type Filmable, filmables } from "../ui/film.js";
import type { Probe } from "./probe.js";
import { BEST_QUALITY, Governor } from "../render/quality.js";
import { Stage } from "../render/stage.js";
import { Surface } from "../render/surface.js";
import { type Layout, Shell } from "./shell.js";
import { Theme } from "../ui/theme.js";

/** Milliseconds between updates of the words and numbers while playing. Nobody reads faster. */
const READOUT_INTERVAL = 100;

const NO_WEBGL = {
  title: "This browser can’t draw the level",
  detail:
    "SweepLab needs WebGL 2. Turn on hardware acceleration or try another browser. You can still save the scenario, and run it with the sweeplab command.",
};

/** Seconds in which any easing of the camera is over. */
const SETTLING_TIME = 10;

/** Runs one element's frames: time, then the controls, then the picture. It idles while nothing changes. */
export class Player implements Filmable {
  readonly app: App;
  readonly whatIf: WhatIf;
  readonly shell: Shell;
  readonly canvas: HTMLCanvasElement;
  #filming = false;
  #probe: Probe | undefined;
  readonly #theme = new Theme();
  readonly #governor = new Governor();
  #stage: Stage | undefined;
  #layout: Layout | undefined;
  readonly #fetching: { traced?: Promise<void>; occasional?: Promise<void> } = {};
  #stale = true;
  #readoutAt = 0;
  #scheduled = false;
  #connected = false;
  #onScreen = true;
  /** There is simulating left to do in the background. */
  #busy = false;
  /** What the page was last told. */
  #told = { tick: 0, playing: false };

  constructor(
    root: ShadowRoot,
    readonly options: Options,
  ) {
    this.app = createApp(
      root,
      () => this.redraw(),
      () => options.isPlayground,
    );
    this.whatIf = new WhatIf(this.app, () => options.isPlayground || options.ghosts.includes("before"));
    this.shell = new Shell(root, this.app, options);
    this.canvas = this.shell.canvas;
    filmables.set(options.host, this);
  }

  setFilming(filming: boolean): void {
    this.#filming = filming;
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
    document.addEventListener(
      "visibilitychange",
      () => {
        this.app.playback.clock.rest();
        this.app.driver.keyboard.releaseAll();
        this.redraw();
      },
      { signal },
    );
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
      const { app } = this;
      const visible = this.#connected && this.#onScreen && !document.hidden && !this.#filming;
      if (now - this.#readoutAt >= READOUT_INTERVAL) [this.#stale, this.#readoutAt] = [true, now];
      if (visible) this.draw(app.playback.clock.frame(now));
      if (
        visible &&
        app.runs.current &&
        !app.notices.fault &&
        (app.playback.playing || app.camera.moving || this.#busy || app.runs.current.judging)
      )
        this.#schedule();
      else app.playback.clock.rest();
    });
  }

  /** Starts or ends the figure of one move, as the element's attribute says. */
  async setProbe(): Promise<void> {
    const [{ app }, target] = [this, this.options.probe];
    if (!app.runs.current || (!target && !this.#probe)) return;
    this.#probe = target && new (await import("./probe.js")).Probe(app, this.shell.picture, target);
    app.driver.useTool(this.#probe);
    app.playback.freeze(this.#probe !== undefined);
  }

  /** Draws a run that has just been opened, once it has reached the tick that it opens at. */
  async drawFirst(): Promise<void> {
    this.redraw();
    this.draw(0);
    while (this.app.runs.current?.goal !== undefined && !this.app.notices.fault) {
      await new Promise((resolve) => setTimeout(resolve));
      this.draw(0);
    }
    await this.#fetched();
    this.draw(0);
  }

  /** The picture and its labels on one canvas. WebGL's can be read only in the task that drew it. */
  snapshot(seconds = this.app.playback.playing ? 0 : SETTLING_TIME): HTMLCanvasElement {
    this.#stale = true;
    this.draw(seconds);
    const { width, height } = this.canvas;
    const copy = Object.assign(document.createElement("canvas"), { width, height });
    for (const layer of this.shell.picture.querySelectorAll("canvas"))
      copy.getContext("2d")!.drawImage(layer, 0, 0, width, height);
    return copy;
  }

  /** As `snapshot`. If that lacks marks which are still on their way, it is taken again with them. */
  async fullSnapshot(): Promise<HTMLCanvasElement> {
    const now = this.snapshot();
    return (await this.#fetched()) ? this.snapshot() : now;
  }

  #tell(): void {
    const [{ playing }, run, told, { host }] = [this.app.playback, this.app.runs.current, this.#told, this.options];
    const tick = run?.goal === undefined ? (run?.tick ?? 0) : told.tick;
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

  /** The playground takes them all at once, so that a switch never waits for the network. */
  #fetchLayers(scene: Scene): void {
    const [{ app }, fetching] = [this, this.#fetching];
    const draw = (fetched: Promise<void>): Promise<void> =>
      fetched.then(
        () => this.redraw(),
        () => app.notices.refuse("Some marks could not be fetched. Check the connection, then reload the page."),
      );
    if (!fetching.traced && (app.isPlayground || needsTraceLayers(scene))) fetching.traced = draw(fetchTraceLayers());
    if (
      !fetching.occasional &&
      (app.isPlayground || app.ghosts.size > 0 || this.options.panels.has("trail") || needsOccasionalLayers(scene))
    )
      fetching.occasional = draw(fetchOccasionalLayers());
  }

  /** Waits for the marks that have been asked for, and gives whether any were missing. */
  async #fetched(): Promise<boolean> {
    const had = layers().length;
    await Promise.all(Object.values(this.#fetching));
    return layers().length > had;
  }

  /** Lets some seconds pass, and draws. */
  draw(seconds: number): void {
    try {
      this.#frame(seconds);
    } catch (error) {
      this.app.notices.crash(error);
      this.shell.render(undefined);
    }
    this.#tell();
  }

  #frame(seconds: number): void {
    const { app } = this;
    const run = app.runs.current;
    if (!this.#connected) return;
    if (run && !(this.#stage ??= this.#makeStage()) && !app.notices.fault) app.notices.stop(NO_WEBGL);
    if (!run || app.notices.fault || !this.#stage) {
      this.shell.render(undefined);
      return;
    }
    app.playback.advance(seconds);
    const wasBusy = this.#busy;
    this.whatIf.update(run);
    this.#busy = app.playback.work(app.ghosts.size > 0);
    if (app.notices.fault) return void this.shell.render(undefined);
    this.whatIf.compare(run);
    const stale = this.#stale || (wasBusy && !this.#busy);
    if (!stale && !app.playback.playing && !app.camera.moving) return;
    if (stale && run.networked) run.refresh();
    if (stale) this.#probe?.update();
    const picture = run.picture(app.playback.playing ? app.playback.clock.alpha : undefined);
    const subjects = picture.views.map((view) => view.characters[app.selection.followed]!);
    if (run.goal === undefined)
      app.camera.update(subjects, seconds, {
        playing: app.playback.playing,
        driving: run.driven.has(app.selection.followed),
      });

    const scene = sceneOf(app, run, picture, app.selection.focus?.move.view ?? app.selection.homeView);
    this.#fetchLayers(scene);
    if (stale) this.#theme.read(this.options.host);
    // Drawing may itself ask for another frame.
    this.#stale = false;
    if (stale || this.#layout?.panes.length !== app.views.onStage.length)
      this.#layout = this.shell.render(scene, this.#probe);
    const [{ size, panes, obstacles, section }, { palette }] = [this.#layout, this.#theme];
    // On the way to a goal, the last picture stays.
    if (size.width >= 1 && size.height >= 1 && run.goal === undefined) {
      const quality = app.playback.playing && !this.#filming ? this.#governor.after(seconds) : BEST_QUALITY;
      const extras = { probe: this.#probe, trail: this.options.panels.has("trail") };
      this.#stage.draw(run.shapes, composePanes(app, run, picture, panes, extras), {
        size,
        obstacles,
        palette,
        quality,
        still: !app.playback.playing,
      });
      section?.draw?.(section.canvas, section.size, scene, palette);
      this.shell.packets?.draw(run, palette, stale);
    }
    // Last, because lettering a canvas after the cursor has moved would make the browser work out styles early.
    this.shell.timeline?.draw(run, run.goal === undefined ? scene.time : run.goal / run.info.tick_rate, palette, stale);
  }
}
