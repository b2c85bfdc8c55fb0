import type { Command, Exhibit, Mark, ParamValue } from "../engine.js";
import type { Feature } from "../features/feature.js";
import type { Probe } from "../figure/probe.js";
import { Driver } from "../input/driver.js";
import { Camera } from "../render/camera.js";
import type { Dialog } from "../ui/dialog.js";
import { Clock } from "./clock.js";
import { Desk } from "./desk.js";
import { type Focus, walk } from "./focus.js";
import { Ghosts } from "./ghosts.js";
import { present } from "./presentation.js";
import { Rescue } from "./rescue.js";
import { type Origin, Run } from "./run.js";
import { Seats } from "./seats.js";
import { WhatIf } from "./what-if.js";

export { messageOf } from "./desk.js";

export const SPEEDS = [0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 4];
export const NETWORK = "network";

/**
 * Milliseconds of simulating ahead: at once after a change, and then in each frame, paused or playing. Past `frame`,
 * a heavy run plays slower than real time.
 */
const BUDGET = { change: 60, paused: 12, playing: 2, frame: 750 };
/** Minutes of recording after which the user is warned of its size. */
const LONG_RECORDING = 30;

/** Has first refusal of pointer events on the picture. Returning true keeps one from the camera. */
export type PointerTool = (event: PointerEvent) => boolean;

/** The state of one element, and everything a user can do to it. It has no DOM. */
export class Lab extends Desk {
  playing = false;
  speed = 1;
  overlays = new Set<string>();
  /** The character that the camera, the overlays and the panels attend to. */
  followed = 0;
  dialog: Dialog | undefined;
  /** Style sheets that parts loaded on demand have asked for. */
  readonly styles = new Set<string>();
  /** Seconds between which playing goes round, or else stops. */
  range: { from: number; to: number; loop: boolean } | undefined;
  /** A figure's own range, which Reset brings back. */
  homeRange: Lab["range"];
  /** The full page, as opposed to a figure. */
  isPlayground = false;
  /** Playing pauses when this begins. */
  pauseOn: Mark | undefined;
  /** The entry of the present tick that is picked, and the one under the pointer. */
  picked: Focus | undefined;
  hovered: Focus | undefined;
  /** The view whose decisions are explained, if not the followed character's own. */
  inspected: number | undefined;
  /** Simulate the whole recording in the background, for a timeline. */
  surveys = false;
  readonly ghosts = new Ghosts();
  readonly whatIf = new WhatIf(this);
  /** Drawn in each view, over the overlays. */
  readonly layers = new Set<Feature>([this.ghosts]);
  pointerTool: PointerTool | undefined;
  /** A figure of one move, which takes the place of the run's own marks. */
  probe: Probe | undefined;
  readonly seats = new Seats(this);
  readonly camera = new Camera();
  readonly clock = new Clock();
  readonly driver = new Driver();
  /** The title of a tab that the side panel should open at. */
  wantedTab: string | undefined;
  /** The setting that the Settings tab should open at. */
  wantedSetting: string | undefined;
  #rescue: Rescue | undefined;

  protected detach(related: boolean): void {
    if (!this.fault?.crashed) this.whatIf.clear(!related);
    if (related) return;
    this.ghosts.clear();
    this.seats.reset();
    this.homeRange = undefined;
  }

  protected attach(run: Run, tick?: number): void {
    this.#rescue = new Rescue(run);
    run.onBranch = () => this.#branch(run);
    this.followed = tick === undefined ? 0 : Math.min(this.followed, run.info.characters.length - 1);
    if (tick === undefined) {
      this.inspected = undefined;
      this.range = this.homeRange;
      if (run.networked && this.isPlayground) this.overlays.add(NETWORK);
      if (!this.homeRange) this.camera.cut(run.picture().views[0]?.characters[0]?.yaw ?? 0);
    }
    this.travel(tick ?? (this.range ? Math.round(this.range.from * run.info.tick_rate) : run.tick));
  }

  #branch(run: Run): void {
    const text = `The recording after ${(run.tick / run.info.tick_rate).toFixed(2)} s is replaced.`;
    if (run.played || run.origin.finite || !run.origin.repeatable) this.toast = { text, action: { label: "Undo", run: () => this.undo() } };
    this.remember("Take control");
    this.whatIf.keep();
    this.range = undefined;
  }

  /** Opens a different scenario as it asks to be shown, and keeps the present run. Throws as `open` does. */
  adopt(source: string, origin: Origin = { repeatable: false }): void {
    const run = new Run(source, origin);
    this.switchTo(run);
    present(this, run.info.presentation);
  }

  setPlaying(playing: boolean): void {
    if (playing !== this.playing) this.clock.alpha = 1;
    this.playing = playing && !this.fault && !this.probe;
    if (this.playing) this.picked = this.hovered = undefined;
    const { run, range } = this;
    if (this.playing && run && range && !this.#inRange(run, range)) this.travel(Math.round(range.from * run.info.tick_rate));
    this.changed();
  }

  /** Lets real time pass. */
  advance(seconds: number): void {
    if (!this.run || !this.playing || this.run.goal !== undefined) return;
    this.driver.poll(this.camera, seconds);
    const deadline = performance.now() + BUDGET.frame;
    for (let due = this.clock.advance(seconds * this.speed * this.run.info.tick_rate); due > 0 && this.playing && performance.now() < deadline; due--) {
      this.#tick(this.run);
      this.#checkStops(this.run);
    }
  }

  #inRange(run: Run, { from, to }: { from: number; to: number }): boolean {
    const [tick, rate] = [run.goal ?? run.tick, run.info.tick_rate];
    return tick >= Math.round(from * rate) && tick < Math.round(to * rate);
  }

  #checkStops(run: Run): void {
    const { range, pauseOn } = this;
    const ends = run.origin.finite && !run.played && run.tick === Math.round(run.info.duration * run.info.tick_rate);
    if (pauseOn && run.track(this.followed).begins(run.tick, pauseOn)) this.setPlaying(false);
    else if (range?.loop && !this.#inRange(run, range)) run.seek(Math.round(range.from * run.info.tick_rate));
    else if (range ? !this.#inRange(run, range) : ends) this.setPlaying(false);
    if (run.tick === run.end && run.tick === Math.round(LONG_RECORDING * 60 * run.info.tick_rate)) {
      this.toast = { text: `This recording is ${LONG_RECORDING} minutes long. None of it is dropped, so memory keeps growing: save it, then press Reset.` };
    }
  }

  /** Does a frame's share of the simulating that nobody waits for. Gives whether any is left. */
  work(): boolean {
    const { run } = this;
    if (!run || this.fault) return false;
    const deadline = performance.now() + (this.playing && run.goal === undefined ? BUDGET.playing : BUDGET.paused);
    const wasWaiting = run.judging || run.goal !== undefined;
    if (wasWaiting) this.guard(() => run.catchUp(deadline));
    if (this.fault || run.goal !== undefined) return true;
    const done = run.work(deadline, this.surveys || this.ghosts.size > 0);
    const isBusy = !this.whatIf.work(run, deadline) || !done;
    return isBusy;
  }

  #tick(run: Run): void {
    this.followed = this.driver.drive(run, this.camera, this.followed) ?? this.followed;
    run.step();
    this.picked = this.hovered = undefined;
    if (this.#rescue?.check().includes(this.followed)) this.camera.cut(this.camera.heading);
  }

  stepOnce(): void {
    this.setPlaying(false);
    this.attempt((run) => this.#tick(run));
  }

  stepBack(): void {
    this.setPlaying(false);
    if (this.run) this.seek(this.run.tick - 1);
  }

  seek(tick: number): void {
    this.clock.alpha = 1;
    this.picked = this.hovered = undefined;
    this.attempt((run) => run.seek(Math.max(tick, 0)));
  }

  /** As `seek`, but a tick that is far from simulated is reached over later frames, so that the page never hangs. */
  travel(tick: number): void {
    this.clock.alpha = 1;
    this.picked = this.hovered = undefined;
    this.attempt((run) => {
      run.goal = Math.max(tick, 0);
      run.catchUp(performance.now() + BUDGET.change);
    });
  }

  /** Picks the next sweep of the present tick, or the previous. Past the last, it goes on to the next tick. */
  walk(direction: 1 | -1): void {
    this.setPlaying(false);
    this.attempt((run) => ([this.picked, this.hovered] = [walk(run, this.inspectedView, this.followed, this.picked, direction), undefined]));
  }

  get focus(): Focus | undefined {
    return this.hovered ?? this.picked;
  }

  get inspectedView(): number {
    return this.inspected !== undefined && this.inspected < (this.run?.info.views.length ?? 0) ? this.inspected : this.homeView;
  }

  /** During play, a setting changes from now on. Paused, it changes for the whole run. */
  setParam(name: string, value: ParamValue): void {
    if (this.playing) this.apply({ type: "set_param", character: undefined, name, value });
    else this.suppose(name, value);
  }

  /** Simulates the run again with a setting changed from its start. */
  suppose(name: string, value: ParamValue, ghost = true): void {
    this.notice = undefined;
    this.attempt((run) => {
      const before = ghost && this.whatIf.changes.size === 0 ? run.asRevision("What if") : undefined;
      this.whatIf.suppose(run, name, value, ghost);
      if (before) run.undo.push(before);
      this.travel(run.goal ?? 0);
    });
  }

  apply(command: Command): void {
    this.notice = undefined;
    this.attempt((run) => run.apply(command));
  }

  /** Puts the followed character at an exhibit, and hands it to the user. */
  visit({ start, yaw }: Exhibit): void {
    const character = this.followed;
    this.attempt((run) => {
      run.apply({ type: "drive", character, forward: 0, right: 0, yaw, pitch: 0, jump: false, crouch: false });
      run.apply({ type: "teleport", character, position: start, yaw });
      this.#rescue?.setHome(character, start, yaw);
      this.driver.wake(character);
      this.camera.cut(yaw);
      // The teleport happens in the next tick, which a paused run would never reach.
      if (!this.playing) run.step();
    });
  }

  shows(overlay: string): boolean {
    return this.overlays.has(overlay) && (overlay !== NETWORK || this.run?.networked === true);
  }

  /** On a standalone run, the network switch also starts a two-client run beside it. */
  toggle(overlay: string): void {
    const on = !this.shows(overlay);
    if (on) this.overlays.add(overlay);
    else this.overlays.delete(overlay);
    this.attempt((run) => {
      if (overlay !== NETWORK) return;
      const standalone = this.kept.findLast((each) => !each.networked);
      if (on && !run.networked) this.switchTo(run.withTwoClients(), true);
      else if (!on && standalone) this.switchTo(standalone);
    });
  }

  /** Pauses at a correction, and tells its story. */
  explain(tick: number, character: number): void {
    this.setPlaying(false);
    this.notice = undefined;
    this.attempt((run) => {
      run.explain(tick, character);
      this.followed = character;
      this.overlays.add(NETWORK);
      this.wantedTab = "Network";
    });
  }

  /** The views on the stage, in order. */
  get views(): number[] {
    return this.seats.views;
  }

  /** The view in which the followed character is played. */
  get homeView(): number {
    return this.run?.info.characters[this.followed]?.owner ?? 0;
  }
}
