import type { CameraSpec, CharacterPicture } from "../engine/index.js";
import { add, clamp, distance, flatLength, heading, RADIANS, turn, type Vec, yawOf } from "../lib/vec.js";
import { MIN_ASPECT, type Rect, type Shot } from "../lib/shot.js";

export const CAMERA_MODES = ["follow", "orbit", "side"] as const;
export type CameraMode = (typeof CAMERA_MODES)[number];
export type Framing = Partial<CameraSpec>;

/** Degrees between the camera and the heading. From straight behind, the capsule would hide its own contacts. */
const ASIDE = { watching: 58, driving: 24, side: 90 };
/** Seconds to close most of a gap. Height is slower, so that steps do not jolt the picture. */
const EASE = { across: 0.07, height: 0.22, aside: 0.45, heading: 1.1 };
/** Centimetres. A longer jump is a teleport or a seek, and the camera cuts. */
const CUT_DISTANCE = 900;
/** Centimetres or degrees left to go that nobody can see. */
const SETTLED = 0.02;
/** Centimetres a second. Slower than this, the velocity is no guide to where the character is going. */
const MIN_TRAVEL_SPEED = 60;
const FOV = 36;
/** The side camera stands far back with a long lens, for a nearly flat elevation. */
const SIDE_PULL_BACK = 4;
/** Camera distance in capsule half-heights. */
const RANGE = { start: 9, far: 18, min: 1.5, max: 150 };

const share = (seconds: number, ease: number) => 1 - Math.exp(-seconds / ease);

/** One set of angles for all views; each view has its own focus, on its own copy of the character. */
export class Camera {
  mode: CameraMode = "follow";
  /** The view yaw that the player's input is relative to. */
  heading = 0;
  /** Still easing, so another frame is needed even when paused. */
  moving = false;
  #held = false;
  #pitch = 21;
  #range = RANGE.start;
  #halfHeight = 88;
  #aside = ASIDE.watching;
  /** The most that it stands aside, other than as the side camera. A scenario's own camera may ask for less. */
  #watching = ASIDE.watching;
  #focus: Vec[] = [];
  /** The user has chosen an angle, so the camera stops choosing. */
  #steered = false;
  /** Where a camera that stays still is to look once it has cut. */
  #anchor: Vec | undefined;
  /** Centimetres that stay in view from side to side, however narrow the picture is. */
  #span = 0;
  /** A side camera that was given a focus. It frames a diagram, so nothing moves it. */
  fixed = false;
  /** What must not be hidden, if that is not the character. */
  shown: Vec | undefined;

  setMode(mode: CameraMode): void {
    this.mode = mode;
    this.shown = undefined;
    this.fixed = false;
    if (mode === "side") this.heading = Math.round(this.heading / 90) * 90;
  }

  /** A held camera stands still whatever the character does, as it should while something is being dragged. */
  hold(held: boolean): void {
    this.#held = held;
  }

  /** Starts afresh behind a character that faces `yaw`. */
  cut(yaw: number): void {
    if (this.fixed) return;
    this.heading = yaw;
    [this.#focus, this.shown] = [[], undefined];
    this.#steered = false;
  }

  /** Cuts to the character, from near enough to see it. */
  recentre(): void {
    if (this.fixed) return;
    [this.#focus, this.shown] = [[], undefined];
    this.#range = Math.min(this.#range, RANGE.far);
  }

  /** Walls and roofs are cut away round a place, until the camera is sent elsewhere. */
  show(place: Vec): void {
    this.shown = place;
  }

  /** Forgets how far aside the last scenario had it. */
  standAside(): void {
    this.#watching = ASIDE.watching;
  }

  /** Where it is looking, for a link to carry. */
  spec(view: number): CameraSpec {
    const rounded = (value: number): number => Math.round(value * 10) / 10;
    const focus = this.mode === "orbit" || this.fixed ? this.#focus[view] : undefined;
    return {
      mode: this.mode,
      yaw: rounded(turn(0, this.heading - this.#aside)),
      pitch: rounded(this.#pitch),
      distance: rounded(this.#range * this.#halfHeight),
      focus: focus && [rounded(focus[0]), rounded(focus[1]), rounded(focus[2])],
      span: this.#span || undefined,
    };
  }

  /** Cuts to whatever a spec gives. `halfHeight` is the followed capsule's. Seen from behind, it keeps `facing` as its forward. */
  adopt(
    { mode = "follow", yaw, pitch, distance: range, focus, span = 0 }: Framing,
    halfHeight: number,
    facing?: number,
  ): void {
    this.setMode(mode);
    const off = mode === "follow" && yaw !== undefined && facing !== undefined ? turn(yaw, facing) : -1;
    this.#watching = off >= 0 ? Math.min(off, ASIDE.watching) : ASIDE.watching;
    this.#aside = mode === "side" ? ASIDE.side : this.#watching;
    this.heading = yaw === undefined ? this.heading : yaw + this.#aside;
    this.#steered = yaw !== undefined;
    this.#pitch = pitch ?? this.#pitch;
    this.#range = range === undefined ? this.#range : clamp(range / halfHeight, RANGE.min, RANGE.max);
    this.#focus = [];
    this.#anchor = focus;
    this.#span = span;
    this.fixed = mode === "side" && focus !== undefined;
  }

  /** Orbits a point, from as near a distance as it can. */
  lookAt(point: Vec, from: number): void {
    this.mode = "orbit";
    this.#range = clamp(from / this.#halfHeight, RANGE.min, RANGE.max);
    this.#focus = this.#focus.map(() => point);
  }

  rotate(yaw: number, pitch: number): void {
    if (this.fixed) return;
    this.heading += yaw;
    this.#pitch = clamp(this.#pitch + pitch, -10, 88);
    this.#steered = true;
  }

  zoom(factor: number): void {
    if (this.fixed) return;
    this.#span = 0;
    this.#range = clamp(this.#range * factor, RANGE.min, RANGE.max);
  }

  /** Slides the focus over the ground, by shares of the camera distance. Only the orbit camera stays there. */
  pan(right: number, forward: number): void {
    const yaw = this.heading - this.#aside;
    const reach = this.#range * this.#halfHeight;
    this.#focus = this.#focus.map((at) =>
      add(add(at, heading(yaw + 90), right * reach), heading(yaw), forward * reach),
    );
  }

  /** From the side, "right" on the stick means right on the screen, which is along the heading. */
  get stickTurn(): number {
    return this.mode === "side" ? -ASIDE.side : 0;
  }

  /** `subjects` holds the followed character as each view has it. */
  update(subjects: CharacterPicture[], seconds: number, state: { playing: boolean; driving: boolean }): void {
    const lead = subjects[0];
    if (!lead) return;
    this.#halfHeight = Math.max(lead.capsule.half_height, this.#focus.length > 0 ? this.#halfHeight : 0);
    const free = this.mode === "follow" && state.playing && !state.driving && !this.#steered;
    if (free && flatLength(lead.velocity) > MIN_TRAVEL_SPEED) {
      this.heading += turn(this.heading, yawOf(lead.velocity)) * share(seconds, EASE.heading);
    }
    const aside =
      this.mode === "side" ? ASIDE.side : Math.min(state.driving ? ASIDE.driving : ASIDE.watching, this.#watching);
    const turning = state.playing || this.mode === "side" || this.#aside > ASIDE.watching + SETTLED;
    if (turning) this.#aside += (aside - this.#aside) * share(seconds, EASE.aside);
    this.moving = turning && Math.abs(aside - this.#aside) > SETTLED;
    this.#focus = subjects.map((subject, view) =>
      this.#chase(this.#focus[view] ?? this.#anchor, subject.mesh_position, seconds),
    );
    this.#anchor = undefined;
  }

  #chase(from: Vec | undefined, to: Vec, seconds: number): Vec {
    if (from && (this.#held || this.fixed || this.mode === "orbit")) return from;
    if (!from || distance(from, to) > CUT_DISTANCE || distance(from, to) < SETTLED) return to;
    this.moving = true;
    const [across, height] = [share(seconds, EASE.across), share(seconds, EASE.height)];
    const lag = clamp((from[2] - to[2]) * (1 - height), -this.#halfHeight, this.#halfHeight);
    return [from[0] + (to[0] - from[0]) * across, from[1] + (to[1] - from[1]) * across, to[2] + lag];
  }

  shot(view: number, { width, height }: Rect): Shot {
    const sideways = clamp((this.#aside - ASIDE.watching) / (ASIDE.side - ASIDE.watching), 0, 1);
    const pullBack = 1 + (SIDE_PULL_BACK - 1) * sideways;
    const focus = this.#focus[view] ?? [0, 0, 0];
    const toFit =
      (this.#span * Math.min(height / width, 1 / MIN_ASPECT)) / (2 * Math.tan((FOV / pullBack / 2) * RADIANS));
    return {
      // Aimed low, because most of what happens happens at the feet.
      focus: [focus[0], focus[1], focus[2] - this.#halfHeight * 0.15],
      yaw: this.heading - this.#aside,
      pitch: this.#pitch + (3 - this.#pitch) * sideways,
      distance: Math.max(this.#range * this.#halfHeight * pullBack, toFit),
      fov: FOV / pullBack,
    };
  }
}
