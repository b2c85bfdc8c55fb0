import type { CharacterPicture } from "../engine/index.js";
import type { Tone } from "../lib/palette.js";
import { add, flatLength, heading, RADIANS, raise, type Vec } from "../lib/vec.js";
import { type Joint, MODEL, poseOf } from "./pose.js";
import type { Sketch } from "./sketch.js";

/** Centimetres a second at which a swimmer or flier lies fully forward, and how far that is in degrees. */
const GLIDE = { speed: 300, lean: 40 };
/** A capsule this near to a sphere, in radii, holds a crawling figure: its size, and its chest's height in the model. */
const CRAWL = { within: 1.15, size: 0.8, height: 27, lean: 84 };

/** The capsule is where collision is; the figure inside stands at the smoothed mesh position. */
export function drawCharacter(sketch: Sketch, character: CharacterPicture, time: number, tone: Tone): void {
  const { capsule, position, mode } = character;
  sketch.capsule(position, capsule, { tone: character.crushed ? "refused" : tone, width: 1.6, alpha: 0.9 }, 0.1);

  const crawls = !character.crouched && capsule.half_height < capsule.radius * CRAWL.within;
  const tall = crawls
    ? CRAWL.size * Math.min(capsule.radius / MODEL.radius, 1)
    : capsule.half_height / (character.crouched ? MODEL.curledHalfHeight : MODEL.halfHeight);
  const wide = Math.min(capsule.radius / MODEL.radius, tall * (crawls ? 1 : 1.3));
  const glides = (mode === "swimming" || mode === "flying") && character.actions.length === 0;
  const lean =
    (crawls
      ? CRAWL.lean
      : glides
        ? GLIDE.lean * Math.min(flatLength(character.velocity) / GLIDE.speed, 1)
        : character.lean) * RADIANS;
  const [sin, cos] = [Math.sin(lean), Math.cos(lean)];
  // A clip curls the figure inside a capsule that stays tall, so it sinks to the feet.
  const sink = crawls
    ? capsule.half_height - CRAWL.height * tall
    : character.crouched
      ? 0
      : character.tuck * (MODEL.halfHeight - MODEL.curledHalfHeight) * tall;
  const centre = raise(character.mesh_position, -sink);
  const [forward, right] = [heading(character.mesh_yaw), heading(character.mesh_yaw + 90)];
  const place = ([x, y, z]: Joint): Vec =>
    raise(add(add(centre, forward, x * wide * cos + z * tall * sin), right, y * wide), z * tall * cos - x * wide * sin);

  for (const { from, to, radius, marksFacing } of poseOf(character, time, crawls)) {
    sketch.limb(place(from), place(to), radius * Math.min(wide, tall), marksFacing ? tone : "figure");
  }
}
