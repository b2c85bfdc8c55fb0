import { Matrix4, type Texture } from "three";
import type { Palette, Rgb } from "../palette.js";
import type { Vec } from "../vec.js";
import type { Lens } from "./lens.js";

/** Characters with a contact shadow. Each costs every pixel of the level, so only the nearest get one. */
export const MAX_SHADOWS = 4;

const vector = (): { value: Vec | Rgb } => ({ value: [0, 0, 0] });

/** Shared by every material, and set before each view is drawn. Positions are relative to the eye. */
export const uniforms = {
  viewProjection: { value: new Matrix4() },
  viewport: { value: [1, 1] },
  pixelRatio: { value: 1 },
  /** The eye's place within the metre grid. */
  gridShift: vector(),
  focusDistance: { value: 1 },
  /** The followed capsule: its centre, then its radius and half height. */
  subject: vector(),
  subjectSize: { value: [0, 0] },
  walkableZ: { value: 0 },
  /** The lowest point and the radius of each capsule that casts a contact shadow. */
  feet: { value: new Float32Array(MAX_SHADOWS * 4) },
  footCount: { value: 0 },
  sunMap: { value: null as Texture | null },
  shadowTaps: { value: 0 },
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
  uniforms.pixelRatio.value = pixelRatio;
  uniforms.viewProjection.value = lens.viewProjection;
  uniforms.viewport.value = [lens.rect.width, lens.rect.height];
  uniforms.gridShift.value = [lens.eye[0] % GRID_CM, lens.eye[1] % GRID_CM, lens.eye[2] % GRID_CM];
  uniforms.focusDistance.value = lens.shot.distance;
  for (const tone of ["sky", "lit", "ground", "shade", "edge", "refused", "card"] as const) uniforms[tone].value = palette.rgb[tone];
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
