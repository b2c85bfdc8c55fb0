import { Batch, GLSL_INSTANCE, type Pass } from "./batch.js";
import { GLSL_COMMON } from "./uniforms.js";

/** What a stroke ends in. */
export const TIPS = { none: 0, arrow: 1, open: 2, dot: 3, ring: 4, cross: 5 } as const;
export type Tip = keyof typeof TIPS;

// style: width, dash length, tip and tip size, all in CSS pixels.
const vertex = /* glsl */ `${GLSL_COMMON}${GLSL_INSTANCE}
uniform vec2 viewport;
out vec4 colour, shape;
out vec3 place;
void main() {
  // Drawn a little toward the eye, so that a mark on a surface is not buried in it.
  vec4 a = viewProjection * vec4(from * 0.99, 1.0), b = viewProjection * vec4(to * 0.99, 1.0);
  float insideA = a.z + a.w, insideB = b.z + b.w;
  if (insideA < 0.0 && insideB < 0.0) { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); return; }
  if (insideA < 0.0) a = mix(a, b, insideA / (insideA - insideB));
  else if (insideB < 0.0) b = mix(a, b, insideA / (insideA - insideB));

  vec2 span = (b.xy / b.w - a.xy / a.w) * viewport * 0.5;
  float len = length(span), margin = style.x + style.w + 2.0;
  vec2 along = len > 1e-3 ? span / len : vec2(1.0, 0.0);
  vec4 end = position.x < 0.0 ? a : b;
  vec2 pixels = (along * position.x + vec2(-along.y, along.x) * position.y) * margin;
  gl_Position = vec4(end.xyz / end.w + vec3(pixels * 2.0 / viewport, 0.0), 1.0);
  place = vec3(position.x * margin + (position.x < 0.0 ? 0.0 : len), position.y * margin, len);
  colour = paint;
  shape = style;
}`;

const fragment = /* glsl */ `
uniform float strength;
uniform vec3 card;
in vec4 colour, shape;
in vec3 place;

float segment(vec2 p, vec2 a, vec2 b) {
  return length(p - a - (b - a) * clamp(dot(p - a, b - a) / max(dot(b - a, b - a), 1e-6), 0.0, 1.0));
}

void main() {
  float halfWidth = shape.x * 0.5, dash = shape.y, size = shape.w, len = place.z;
  int tip = int(shape.z + 0.5);
  if (tip == ${TIPS.arrow} || tip == ${TIPS.open}) size = min(size, len * 0.8);
  vec2 p = vec2(place.x - len, abs(place.y));
  float d = segment(p, vec2(-len, 0.0), vec2(tip == ${TIPS.arrow} ? -size * 0.8 : 0.0, 0.0)) - halfWidth;
  if (dash > 0.0) d = max(d, abs(mod(place.x, dash * 1.8) - dash * 0.9) - dash * 0.5);

  if (tip == ${TIPS.arrow}) d = min(d, max(dot(p, vec2(0.38, 0.925)), -p.x - size));
  else if (tip == ${TIPS.open}) d = min(d, segment(p, vec2(0.0), vec2(-0.8, 0.55) * size) - halfWidth);
  else if (tip == ${TIPS.dot}) d = length(p) - size;
  else if (tip == ${TIPS.ring}) d = abs(length(p) - size) - halfWidth;
  else if (tip == ${TIPS.cross}) d = segment(abs(p), vec2(0.0), vec2(size * 0.8)) - halfWidth;

  float pixel = length(vec2(dFdx(place.y), dFdy(place.y)));
  float ink = clamp(0.5 - d / pixel, 0.0, 1.0);
  // Arrows and points get a pale rim, which keeps them apart where they cross.
  float rim = tip == ${TIPS.none} ? 0.0 : 0.75 * clamp(0.5 - (d - 1.2) / pixel, 0.0, 1.0);
  float cover = max(ink, rim);
  pixelColour = vec4(mix(card, colour.rgb, ink / max(cover, 1e-4)), cover * colour.a * strength);
}`;

const material = { vertex, fragment, translucent: true };

/** Lines, arrows and points, of a constant width on the screen. */
export const strokeBatch = (passes: Pass[]): Batch =>
  new Batch([-1, 1, 0, 1, 1, 0, -1, -1, 0, 1, -1, 0], [0, 2, 1, 2, 3, 1], material, passes);
