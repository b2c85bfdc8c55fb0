import type { CharacterPicture } from "../engine.js";
import type { Tone } from "../palette.js";
import { add, flatLength, heading, raise, type Vec } from "../vec.js";
import type { Sketch } from "./sketch.js";

/** The figure is modelled in centimetres for this capsule, and scaled to fit any other. */
const MODEL = { radius: 34, halfHeight: 88 };
const STRIDES_PER_SECOND = 1.7;
/** Centimetres a second at which the limbs swing fully. */
const FULL_STRIDE_SPEED = 450;

/** The capsule is where collision is; the figure inside stands at the smoothed mesh position. */
export function drawCharacter(sketch: Sketch, character: CharacterPicture, time: number, tone: Tone): void {
  const { capsule, position } = character;
  sketch.capsule(position, capsule, { tone, width: 1.6, alpha: 0.9 }, 0.1);

  const tall = capsule.half_height / MODEL.halfHeight;
  const wide = Math.min(capsule.radius / MODEL.radius, tall * 1.3);
  const [forward, right] = [heading(character.mesh_yaw), heading(character.mesh_yaw + 90)];
  const at = (x: number, y: number, z: number): Vec =>
    raise(add(add(character.mesh_position, forward, x * wide), right, y * wide), z * tall);
  const limb = (from: Vec, to: Vec, radius: number, paint: Tone = "figure") => sketch.limb(from, to, radius * Math.min(wide, tall), paint);

  const airborne = character.mode === "falling";
  const effort = airborne ? 0.8 : Math.min(flatLength(character.velocity) / FULL_STRIDE_SPEED, 1) ** 0.6;
  const phase = airborne ? 1 : time * STRIDES_PER_SECOND * 2 * Math.PI;
  const lean = 4 * effort;

  limb(at(0, 0, 3), at(lean, 0, 31), 12);
  limb(at(lean * 1.4, 0, 60), at(lean * 1.4, 0, 62), 11.5);
  limb(at(lean * 1.4 + 8.5, -4, 62), at(lean * 1.4 + 8.5, 4, 62), 4.2, tone);
  for (const side of [-1, 1]) {
    const swing = Math.sin(phase) * side * effort;
    const lift = Math.max(Math.cos(phase) * side, 0) * effort;
    const knee = at(2 + swing * 13 + lift * 10, side * 7, -41 + lift * 6);
    const ankle = at(swing * 17 - lift * 5, side * 7, -80 + lift * 14 + Math.abs(swing) * 6);
    limb(at(0, side * 6.5, -4), knee, 6);
    limb(knee, ankle, 4.8);
    limb(ankle, add(ankle, forward, 8 * wide), 4.2);
    const elbow = at(lean - 2 - swing * 12, side * 19, 12);
    limb(at(lean, side * 15.5, 36), elbow, 4.2);
    limb(elbow, at(lean + 3 + effort * 11 - swing * 13, side * 19, -10 + effort * 13), 3.7);
  }
}
