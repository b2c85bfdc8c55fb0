import type { Command, Exhibit } from "../engine.js";
import { Driver } from "../input/driver.js";
import { Camera } from "../render/camera.js";
import { Clock } from "./clock.js";
import { Rescue } from "./rescue.js";
import { Run } from "./run.js";

export const SPEEDS = [1, 0.25, 0.05];
export const NETWORK = "network";

/** The most clients shown side by side: one for each smoothing mode. */
const MAX_COMPARED = 4;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** What stops an element for good, or until it is started again. */
export interface Fault {
  title: string;
  detail: string;
  /** The core crashed, so its session cannot be asked for anything. */
  crashed?: boolean;
}

/** The state of one element, and everything a user can do to it. It has no DOM. */
export class Lab {
  run: Run | undefined;
  playing = false;
  speed = 1;
  overlays = new Set<string>();
  /** The character that the camera, the overlays and the panels attend to. */
  followed = 0;
  /** A refusal that left the run as it was. */
  notice: string | undefined;
  fault: Fault | undefined;
  readonly camera = new Camera();
  readonly clock = new Clock();
  readonly driver = new Driver();
  /** Runs set aside for a preset or for two clients, oldest first. */
  kept: Run[] = [];
  /** The title of a tab that the side panel should open at. */
  wantedTab: string | undefined;
  /** There is room for one view only. */
  cramped = false;
  #clients = [1, 2];
  #rescue: Rescue | undefined;

  /** `changed` asks for a new picture and new controls. */
  constructor(readonly changed: () => void) {}

  /** Does something to the run. A refusal becomes a notice, and a panic a fault. */
  attempt(action: (run: Run) => void, context = ""): void {
    if (this.run && !this.fault?.crashed) this.guard(() => action(this.run!), context);
  }

  guard(action: () => void, context = ""): void {
    try {
      action();
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) this.crash(error);
      else this.notice = context + messageOf(error);
    }
    this.changed();
  }

  crash(error: unknown): void {
    this.playing = false;
    const detail = `This is a bug in SweepLab (${messageOf(error)}). The scenario holds everything that you did, so saving it lets others reproduce it.`;
    this.fault = { title: "The simulation stopped", detail, crashed: true };
  }

  /** Replaces the run. Throws, and changes nothing, if the scenario is not acceptable. */
  open(source: string): void {
    const run = new Run(source);
    this.close();
    this.#start(run);
  }

  close(): void {
    // A session that panicked is still borrowed, and cannot be freed.
    if (!this.fault?.crashed) this.run?.free();
    for (const run of this.kept.splice(0)) run.free();
    this.run = this.fault = undefined;
  }

  /** Changes to a new or a kept run. The present one is kept too, unless nothing would be lost with it. */
  switchTo(next: Run, keep = false): void {
    const { run } = this;
    this.kept = this.kept.filter((each) => each !== next);
    if (run && (keep || run.played || !run.origin.repeatable)) this.kept.push(run);
    else run?.free();
    if (next.networked) this.overlays.add(NETWORK);
    this.#clients = [1, 2];
    this.#start(next);
  }

  discard(run: Run): void {
    this.kept = this.kept.filter((each) => each !== run);
    this.guard(() => run.free());
  }

  #start(run: Run): void {
    this.run = run;
    this.followed = 0;
    this.notice = undefined;
    this.clock.alpha = 1;
    this.#rescue = new Rescue(run);
    this.camera.cut(run.picture().views[0]?.characters[0]?.yaw ?? 0);
  }

  reset(): void {
    this.attempt((run) => {
      this.#start(run.restarted());
      run.free();
    });
  }

  setPlaying(playing: boolean): void {
    if (playing !== this.playing) this.clock.alpha = 1;
    this.playing = playing && !this.fault;
    this.changed();
  }

  /** Lets real time pass. */
  advance(seconds: number): void {
    if (!this.run || !this.playing) return;
    this.driver.poll(this.camera, seconds);
    for (let due = this.clock.advance(seconds * this.speed * this.run.info.tick_rate); due > 0; due--) this.#tick(this.run);
  }

  #tick(run: Run): void {
    this.followed = this.driver.drive(run, this.camera, this.followed) ?? this.followed;
    run.step();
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
    this.attempt((run) => run.seek(Math.max(tick, 0)));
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

  /** The view in which the followed character is played. */
  get homeView(): number {
    return this.run?.info.characters[this.followed]?.owner ?? 0;
  }

  /** The views of the one or two clients on show. The followed character's owner is always among them. */
  get clients(): number[] {
    const chosen = this.#clients.filter((view) => view < (this.run?.info.views.length ?? 0));
    return this.homeView === 0 || chosen.includes(this.homeView) ? chosen : [chosen[0] ?? 1, this.homeView];
  }

  /** Puts a client in the first or second place, and follows its character if the followed one has left the stage. */
  showClient(place: number, view: number): void {
    const before = this.clients;
    this.#clients = before.map((each, at) => (at === place ? view : each === view ? before[place]! : each));
    const owned = this.run?.info.characters.findIndex(({ owner }) => owner !== undefined && this.#clients.includes(owner)) ?? -1;
    if (!this.#clients.includes(this.homeView) && owned >= 0) this.followed = owned;
    this.changed();
  }

  /** Several clients that only watch: what differs is how each draws the same characters. */
  get comparing(): boolean {
    const info = this.run?.info;
    return info !== undefined && info.views.length > 2 && info.characters.every(({ owner }) => owner === undefined);
  }

  /** The views on the stage, in order: a client, the server, another client; or else the clients being compared. */
  get views(): number[] {
    if (!this.run || !this.shows(NETWORK)) return [this.homeView];
    const { clients } = this;
    if (this.comparing) {
      const all = [...this.run.info.views.keys()].slice(1);
      return [...new Set([...clients, ...all])].slice(0, MAX_COMPARED).toSorted((a, b) => a - b);
    }
    return this.cramped ? [this.homeView] : clients.toSpliced(1, 0, 0);
  }
}
