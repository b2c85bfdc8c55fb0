// The figure's joints, in centimetres about its centre: forward, right and up.
import type { CharacterPicture } from "../engine/index.js";
import { add, flatLength, sub, type Vec } from "../lib/vec.js";

/** The figure is modelled for this capsule, and scaled to fit any other. */
export const MODEL = { radius: 34, halfHeight: 88, curledHalfHeight: 48 };
const STRIDES_PER_SECOND = 1.7;
/** Centimetres a second at which the limbs swing fully. */
const FULL_STRIDE_SPEED = 450;
/** Centimetres climbed in one cycle of both hands. */
const CLIMB_CYCLE = 112;
/** Centimetres a second, across. A custom mode that is faster is a dash or a wall-run, and no climb. */
const FASTEST_CLIMB = 500;

export type Joint = Vec;
type Side = Record<"hip" | "knee" | "ankle" | "toe" | "shoulder" | "elbow" | "hand", Joint>;
type Trunk = Record<"pelvis" | "chest" | "head", Joint>;

export interface Limb {
  from: Joint;
  to: Joint;
  radius: number;
  marksFacing?: boolean;
}

/** `swing` and `lift` are this side's place in the stride, from -1 and from 0 to 1. */
function striding(side: number, swing: number, lift: number, effort: number): Side {
  const ankle: Joint = [swing * 17 - lift * 5, side * 7, -80 + lift * 14 + Math.abs(swing) * 6];
  return {
    hip: [0, side * 6.5, -4],
    knee: [2 + swing * 13 + lift * 10, side * 7, -41 + lift * 6],
    ankle,
    toe: add(ankle, [8, 0, 0]),
    shoulder: [4 * effort, side * 15.5, 36],
    elbow: [4 * effort - 2 - swing * 12, side * 19, 12],
    hand: [3 + effort * 15 - swing * 13, side * 19, -10 + effort * 13],
  };
}

function climbing(side: number, reach: number): Side {
  const ankle: Joint = [14, side * 8, -68 - reach * 12];
  return {
    ...striding(side, 0, 0, 0),
    knee: [16 - reach * 8, side * 9, -34 - reach * 8],
    ankle,
    toe: add(ankle, [8, 0, 0]),
    elbow: [12, side * 21, 42 + reach * 8],
    hand: [24, side * 17, 60 + reach * 14],
  };
}

const CURLED_TRUNK: Trunk = { pelvis: [-14, 0, -12], chest: [-3, 0, 10], head: [9, 0, 31] };

function curled(side: number, swing: number): Side {
  return {
    hip: [-14, side * 6.5, -18],
    knee: [16 + swing * 5, side * 10, -12],
    ankle: [-2 + swing * 9, side * 8, -41],
    toe: [6 + swing * 9, side * 8, -42],
    shoulder: [0, side * 15.5, 13],
    elbow: [8, side * 20, -5],
    hand: [23, side * 14, -16],
  };
}

function blend<Joints extends Record<string, Joint>>(from: Joints, to: Joints, share: number): Joints {
  if (share === 0) return from;
  return Object.fromEntries(
    Object.entries(from).map(([name, joint]) => [name, add(joint, sub(to[name]!, joint), share)]),
  ) as Joints;
}

/** A crawl is a climb, which the caller lays flat. */
export function poseOf(character: CharacterPicture, time: number, crawls: boolean): Limb[] {
  const { mode, velocity, actions } = character;
  const frozen = mode === "falling" || actions.length > 0;
  const speed = mode === "swimming" ? Math.hypot(...velocity) + FULL_STRIDE_SPEED / 10 : flatLength(velocity);
  const effort = frozen ? 0.8 : Math.min(speed / FULL_STRIDE_SPEED, 1) ** 0.6;
  const phase = frozen ? 1 : time * STRIDES_PER_SECOND * 2 * Math.PI;
  const curl = character.crouched ? 1 : character.tuck;

  const upright: Trunk = { pelvis: [0, 0, 3], chest: [4 * effort, 0, 31], head: [5.6 * effort, 0, 61] };
  const { pelvis, chest, head } = blend(upright, CURLED_TRUNK, curl);
  const limbs: Limb[] = [
    { from: pelvis, to: chest, radius: 12 },
    { from: add(head, [0, 0, -1]), to: add(head, [0, 0, 1]), radius: 11.5 },
    { from: add(head, [8.5, -4, 1]), to: add(head, [8.5, 4, 1]), radius: 4.2, marksFacing: true },
  ];
  for (const side of [-1, 1]) {
    const swing = Math.sin(phase) * side * effort;
    const open = crawls
      ? climbing(side, swing)
      : mode === "custom" && speed < FASTEST_CLIMB
        ? climbing(side, side * Math.sin((2 * Math.PI * character.mesh_position[2]) / CLIMB_CYCLE))
        : striding(side, swing, Math.max(Math.cos(phase) * side, 0) * effort, effort);
    const { hip, knee, ankle, toe, shoulder, elbow, hand } = blend(open, curled(side, swing), curl);
    limbs.push(
      { from: hip, to: knee, radius: 6 },
      { from: knee, to: ankle, radius: 4.8 },
      { from: ankle, to: toe, radius: 4.2 },
      { from: shoulder, to: elbow, radius: 4.2 },
      { from: elbow, to: hand, radius: 3.7 },
    );
  }
  return limbs;
}
