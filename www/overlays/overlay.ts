import type { CharacterPicture, Picture } from "../engine/index.js";
import type { Focus } from "../state/focus.js";
import type { PastMove } from "../state/past-moves.js";
import type { Run } from "../state/run.js";
import type { Tone } from "../lib/palette.js";
import type { Lens } from "../render/lens.js";
import type { Sketch } from "../render/sketch.js";
import type { Glyph } from "../ui/glyphs.js";
import { clamp } from "../lib/vec.js";

/** What one view knows in one frame. */
export interface Scene {
  run: Run;
  picture: Picture;
  view: number;
  /** Seconds, between ticks during play. */
  time: number;
  /** The one entry to show, in place of the overlays. */
  focus: Focus | undefined;
  followed: number;
  /** The followed character, as this view has it. */
  subject: CharacterPicture;
  /** Its recent updates on this peer, oldest first. */
  past: PastMove[];
  /** Paused or very slow: show the newest tick in full. */
  detailed: boolean;
  /** Playing in a small view among others: keep to the fewest marks. */
  crowded: boolean;
  /** Whether another overlay is on, so that nothing is drawn twice. */
  shows(overlay: string): boolean;
}

export interface LegendEntry {
  glyph: Glyph;
  tone: Tone;
  text: string;
}

/** A layer keeps no state: it draws from the recent trace, so seeking and pausing need nothing from it. */
export interface Layer {
  draw(sketch: Sketch, scene: Scene, lens: Lens): void;
  /** Its marks that the run is showing, or may show. */
  legend?(run: Run): LegendEntry[];
}

/** A layer with a switch. */
export interface Overlay {
  /** Its word in the `overlays` attribute. */
  id: string;
  title: string;
  tone: Tone;
  /** Undefined until it has been fetched. */
  marks(): Layer | undefined;
}

/** The events that are marked without a switch. The first to happen fetches those marks. */
export const MARKED_EVENTS = [
  "crouch",
  "crushed",
  "ledge",
  "launch",
  "teleport",
  "imparted",
  "hop",
  "waterline",
  "water_jump",
  "carried",
  "based_in_air",
  "force",
  "buoyancy",
  "root_motion",
  "root_motion_source",
] as const;

/** Full strength for the first half of a mark's life, then down to nothing. */
export const fade = (age: number, life: number): number => clamp(2 - (2 * age) / life, 0, 1);

/** Which label wins where there is no room for both. */
export const PRIORITY = {
  author: 100,
  correction: 90,
  role: 85,
  verdict: 80,
  ghost: 75,
  phase: 70,
  detail: 50,
  measure: 20,
  title: 10,
};
