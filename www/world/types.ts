// What a driven world takes and gives. Units are centimetres, seconds and degrees; X is forward, Y right and Z up.
import type { Hit, Mode } from "../engine/core.js";

export type { Hit, Mode };

export type Vector = [x: number, y: number, z: number];
/** An array or a typed array of three numbers. */
export type VectorLike = Readonly<Vector> | ArrayLike<number>;
/** A list of triples, or a flat typed array. */
export type Triples = readonly VectorLike[] | (ArrayLike<number> & ArrayBufferView);
/** By our names or Unreal's. */
export type Settings = Record<string, number | boolean | string | VectorLike>;

export interface Rotation {
  yaw?: number;
  pitch?: number;
  roll?: number;
}

export interface Placement {
  center?: VectorLike;
  rotation?: Rotation;
}

export type Shape = Placement & {
  name?: string;
  motion?: {
    velocity?: VectorLike;
    yaw_rate?: number;
    pitch_rate?: number;
    roll_rate?: number;
    reverse_every?: number;
  };
  parent?: string;
  can_step_up_on?: boolean;
  walkable_slope_override?: { increase: number } | { decrease: number } | "unwalkable";
} & (
    | { type: "box" | "ramp"; size: VectorLike }
    | { type: "stairs"; size: VectorLike; steps: number }
    | { type: "sphere"; radius: number }
    | { type: "cylinder"; radius: number; height: number; sides?: number }
    | { type: "capsule"; radius: number; height: number }
    | { type: "convex"; points: Triples }
    | { type: "mesh"; vertices: Triples; triangles: Triples }
  );

export interface Volume {
  type: "water" | "physics" | "trigger" | "ladder";
  name?: string;
  center: VectorLike;
  size: VectorLike;
  priority?: number;
  terminal_velocity?: number;
  fluid_friction?: number;
}

/** A scenario's `level`. */
export interface Level {
  shapes?: readonly Shape[];
  volumes?: readonly Volume[];
  builtin?: string;
  exhibits?: readonly object[];
  nav_mesh?: readonly object[];
}

export interface WorldOptions {
  /** Guarded, if absent. */
  rules?: "guarded" | "unreal";
  /** Clips and sources, as in a scenario. */
  root_motion?: readonly object[];
  /** Keeps all that is done, for `toScenario`. */
  record?: boolean;
}

export type MoveSpace = "world" | "view" | "camera";

/** A scenario's character. */
export interface Spawn {
  position: VectorLike;
  name?: string;
  velocity?: VectorLike;
  yaw?: number;
  mode?: Mode;
  params?: Settings;
  move_space?: MoveSpace;
  route?: readonly object[];
}

/** A keyframe's fields. What is left out is at rest, but `look`, `move_space` and `follow_route` hold. */
export interface Input {
  move?: VectorLike;
  look?: { yaw?: number; pitch?: number };
  jump?: boolean;
  crouch?: boolean;
  sprint?: boolean;
  play?: string;
  stop?: boolean;
  move_space?: MoveSpace;
  follow_route?: boolean;
}

/** An event's fields. */
export interface Change {
  params?: Settings;
  teleport?: VectorLike;
  mode?: Mode;
  velocity?: VectorLike;
  yaw?: number;
  launch?: VectorLike;
  xy_override?: boolean;
  z_override?: boolean;
  impulse?: VectorLike;
  velocity_change?: boolean;
  force?: VectorLike;
}

export interface Capsule {
  radius: number;
  half_height: number;
}

export interface QueryOptions {
  /** Characters are met too. */
  characters?: boolean;
  /** One that is not. */
  ignore?: { readonly index: number };
}

export interface Trigger {
  /** The indices of the character, and of the level's volume. */
  character: number;
  volume: number;
  begin: boolean;
}

/** One update of a character. A server or a client may make several in a frame. */
export interface Update {
  kind: "move" | "server_move" | "forced" | "replay" | "correction" | "proxy" | "game";
  dt: number;
  start: Vector;
  end: Vector;
  /** Its one plain sentence. */
  headline: string;
  /** Its calls, queries and decisions, each with its sentence and its numbers. */
  entries: {
    depth: number;
    text: string;
    notable: boolean;
    event: { type: string; hit?: Hit; [field: string]: unknown };
  }[];
}

/** A world's characters and shapes at one moment. It can be restored any number of times. */
export interface Snapshot {
  /** Releases its memory now, and not when it is collected. */
  free(): void;
}
