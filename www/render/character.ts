import type { CharacterPicture } from "../engine/index.js";
import type { Tone } from "../lib/palette.js";
import { add, flatLength, heading, RADIANS, raise, type Vec } from "../lib/vec.js";
import { type Joint, MODEL, poseOf } from "./pose.js";
import type { Sketch } from "./sketch.js";

/** Centimetres a second at which a swimmer or flier lies fully forward, and how far that is in degrees. */
const GLIDE = { speed: 300, lean: 40 };

/** The capsule is where collision is; the figure inside stands at the smoothed mesh position. */
export function drawCharacter(sketch: Sketch, character: CharacterPicture, time: number, tone: Tone): void {
  const { capsule, position, mode } = character;
  sketch.capsule(position, capsule, { tone: character.crushed ? "refused" : tone, width: 1.6, alpha: 0.9 }, 0.1);

  const tall = capsule.half_height / (character.crouched ? MODEL.curledHalfHeight : MODEL.halfHeight);
  const wide = Math.min(capsule.radius / MODEL.radius, tall * 1.3);
  const glides = (mode === "swimming" || mode === "flying") && character.actions.length === 0;
  const lean =
    (glides ? GLIDE.lean * Math.min(flatLength(character.velocity) / GLIDE.speed, 1) : character.lean) * RADIANS;
  const [sin, cos] = [Math.sin(lean), Math.cos(lean)];
  // A clip curls the figure inside a capsule that stays tall, so it sinks to the feet.
  const sink = character.crouched ? 0 : character.tuck * (MODEL.halfHeight - MODEL.curledHalfHeight) * tall;
  const centre = raise(character.mesh_position, -sink);
  const [forward, right] = [heading(character.mesh_yaw), heading(character.mesh_yaw + 90)];
  const place = ([x, y, z]: Joint): Vec =>
    raise(add(add(centre, forward, x * wide * cos + z * tall * sin), right, y * wide), z * tall * cos - x * wide * sin);

  for (const { from, to, radius, marksFacing } of poseOf(character, time)) {
    sketch.limb(place(from), place(to), radius * Math.min(wide, tall), marksFacing ? tone : "figure");
  }
}
