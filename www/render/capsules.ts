import { SphereGeometry } from "three";
import { Batch, GLSL_INSTANCE } from "./batch.js";
import { OUTSIDE } from "./lens.js";
import { GLSL_COMMON } from "./uniforms.js";

// A sphere's halves are pulled apart to the two ends. An odd number of bands leaves no vertex on the equator.
const sphere = () => new SphereGeometry(1, 16, 11);

// style: radius in centimetres, fill strength, outline width in CSS pixels, dash period in radii.
const vertexShader = (swell: number) => /* glsl */ `${GLSL_COMMON}${GLSL_INSTANCE}
varying vec3 point, outward;
flat varying vec3 a, b;
flat varying vec4 colour, shape;
void main() {
  vec3 y = distance(from, to) > 1e-3 ? normalize(to - from) : vec3(0.0, 0.0, 1.0);
  vec3 x = normalize(cross(y, abs(y.x) < 0.9 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
  outward = mat3(x, y, cross(x, y)) * position;
  point = (position.y > 0.0 ? to : from) + outward * style.x * ${swell.toFixed(2)};
  a = from; b = to; colour = paint; shape = style;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

const VARYINGS = /* glsl */ `${GLSL_COMMON}
varying vec3 point, outward;
flat varying vec3 a, b;
flat varying vec4 colour, shape;`;

// The mesh is only a slightly larger stand-in: the outline is the exact silhouette, found for each pixel.
const glassShader = /* glsl */ `${VARYINGS}
uniform float strength, pixelRatio;
void main() {
  vec3 ray = normalize(point);
  vec2 pass = passing(ray, a, b);
  float pixel = max(length(vec2(dFdx(pass.x), dFdy(pass.x))), 1e-5);
  float depth = (shape.x - pass.x) / pixel;
  float inside = clamp(depth + 0.5, 0.0, 1.0);
  float outline = clamp(shape.z * pixelRatio - depth + 0.5, 0.0, 1.0);
  if (shape.w > 0.0) {
    vec3 rim = ray * pass.y;
    vec3 axis = vec3(0.0, 0.0, clamp(rim.z, a.z, b.z) - a.z);
    float around = axis.z + shape.x * asin(clamp((rim.z - a.z - axis.z) / max(pass.x, 1e-3), -1.0, 1.0));
    outline *= step(0.42, fract(around / (shape.w * shape.x)));
  }
  float glass = shape.y * (0.45 + 1.3 * pow(min(pass.x / shape.x, 1.0), 4.0));
  gl_FragColor = vec4(colour.rgb, inside * max(outline, glass) * colour.a * strength);
}`;

const solidShader = /* glsl */ `${VARYINGS}
void main() {
  float light = 0.5 + 0.5 * dot(normalize(outward), SUN);
  gl_FragColor = vec4(colour.rgb * (0.62 + 0.42 * light) + 0.12 * light * light, 1.0);
}`;

/** Translucent upright capsules with a crisp outline. */
export function glassBatch(): Batch {
  const material = { vertexShader: vertexShader(1.06), fragmentShader: glassShader, side: OUTSIDE, transparent: true, depthWrite: false };
  return new Batch(sphere(), material, 2);
}

/** Opaque capsules at any angle: the figure's limbs. */
export function solidBatch(): Batch {
  return new Batch(sphere(), { vertexShader: vertexShader(1), fragmentShader: solidShader, side: OUTSIDE }, 1);
}
