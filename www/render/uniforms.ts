import type { Palette, Rgb } from "../lib/palette.js";
import type { Vec } from "../lib/vec.js";
import type { Lens } from "./lens.js";

/** Characters with a contact shadow. Each costs every pixel of the level, so only the nearest get one. */
export const MAX_SHADOWS = 4;

const vector = (): Vec | Rgb => [0, 0, 0];

/** Shared by every material, and set before each view is drawn. Positions are relative to the eye. */
export const uniforms = {
  viewProjection: [] as number[],
  viewport: [1, 1],
  pixelRatio: 1,
  /** The eye's place within the metre grid. */
  gridShift: vector(),
  focusDistance: 1,
  /** The followed capsule: its centre, then its radius and half height. */
  subject: vector(),
  subjectSize: [0, 0],
  walkableZ: 0,
  /** The lowest point and the radius of each capsule that casts a contact shadow. */
  feet: new Float32Array(MAX_SHADOWS * 4),
  footCount: 0,
  shadowTaps: 0,
  sunShift: vector(),
  sky: vector(),
  lit: vector(),
  ground: vector(),
  shade: vector(),
  edge: vector(),
  refused: vector(),
  card: vector(),
};

const GRID_CM = 100;

export function setViewUniforms(lens: Lens, palette: Palette, pixelRatio: number): void {
  uniforms.pixelRatio = pixelRatio;
  uniforms.viewProjection = lens.viewProjection;
  uniforms.viewport = [lens.rect.width, lens.rect.height];
  uniforms.gridShift = [lens.eye[0] % GRID_CM, lens.eye[1] % GRID_CM, lens.eye[2] % GRID_CM];
  uniforms.focusDistance = lens.shot.distance;
  for (const tone of ["sky", "lit", "ground", "shade", "edge", "refused", "card"] as const)
    uniforms[tone] = palette.rgb[tone];
}

export const GLSL_COMMON = /* glsl */ `
uniform mat4 viewProjection;
const vec3 SUN = normalize(vec3(0.46, 0.4, 0.79));

// How near the ray from the eye passes to the segment a..b, and how far along the ray that is.
vec2 passing(vec3 ray, vec3 a, vec3 b) {
  vec3 start = a - ray * dot(a, ray), span = (b - a) - ray * dot(b - a, ray);
  float t = clamp(-dot(start, span) / max(dot(span, span), 1e-6), 0.0, 1.0);
  return vec2(length(start + span * t), dot(mix(a, b, t), ray));
}
`;
