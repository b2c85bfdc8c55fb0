import type { Command, Exhibit } from "../engine.js";
import { Driver } from "../input/driver.js";
import { Camera } from "../render/camera.js";
import { Clock } from "./clock.js";
import { Rescue } from "./rescue.js";
import { Run } from "./run.js";

export const SPEEDS = [1, 0.25, 0.05];
export const NETWORK = "network";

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
  /** The standalone run, kept while the two-client one plays. */
  #standalone: Run | undefined;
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
    this.#standalone?.free();
    this.run = this.#standalone = this.fault = undefined;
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
      if (on && !run.networked) {
        this.#start(run.withTwoClients());
        this.#standalone = run;
      } else if (!on && this.#standalone) {
        this.#start(this.#standalone);
        this.#standalone = undefined;
        run.free();
      }
    });
  }

  /** The view in which the followed character is played. */
  get homeView(): number {
    return this.run?.info.characters[this.followed]?.owner ?? 0;
  }

  /** The views on the stage, in order: a client, the server, another client. */
  get views(): number[] {
    if (!this.run || !this.shows(NETWORK)) return [this.homeView];
    if (this.run.info.views.length === 2) return [1, 0];
    return [1, 0, Math.max(2, this.homeView)];
  }
}
