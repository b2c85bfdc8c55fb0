import type { Material } from "./gpu.js";
import { GLSL_SUN_SPACE } from "./sun.js";
import { GLSL_COMMON, MAX_SHADOWS } from "./uniforms.js";

const vertex = /* glsl */ `${GLSL_COMMON}
uniform mat4 model;
in vec3 position, normal, surface;
out vec3 point, rounded;
flat out vec3 traits;
void main() {
  traits = surface;
  point = (model * vec4(position, 1.0)).xyz;
  rounded = mat3(model) * normal;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

const GLSL_HAZE = /* glsl */ `
uniform float focusDistance;
float haze(vec3 p) { return smoothstep(0.0, 1.0, (length(p) - focusDistance) / (3800.0 + 2.0 * focusDistance)); }
`;

const faceShader = /* glsl */ `${GLSL_COMMON}${GLSL_SUN_SPACE}${GLSL_HAZE}
uniform vec3 gridShift, subject, sunShift, sky, lit, ground, shade, edge, refused;
uniform vec2 subjectSize;
uniform float walkableZ;
uniform vec4 feet[${MAX_SHADOWS}];
uniform int footCount, shadowTaps;
uniform highp sampler2DShadow sunMap;
in vec3 point, rounded;
flat in vec3 traits;

float sunlight(vec3 n) {
  if (shadowTaps == 0) return 1.0;
  // Lifted off the face by two texels, so that it does not shadow itself.
  vec3 p = sunSpace(point + sunShift + n * 6.0);
  float inside = 1.0 - smoothstep(0.6, 0.98, max(abs(p.x), abs(p.y)));
  p = p * 0.5 + 0.5;
  if (shadowTaps == 1) return mix(1.0, texture(sunMap, p), inside);
  vec3 a = vec3(0.0005, 0.00022, 0.0), b = vec3(-a.y, a.x, 0.0);
  float sum = texture(sunMap, p + a) + texture(sunMap, p - a) + texture(sunMap, p + b) + texture(sunMap, p - b);
  return mix(1.0, sum * 0.25, inside);
}

float contactShadow(vec3 n) {
  float dark = 0.0;
  for (int i = 0; i < footCount; i++) {
    float drop = feet[i].z - point.z, radius = feet[i].w;
    float spread = length(point.xy - feet[i].xy) / (radius * 1.25 + max(drop, 0.0) * 0.12);
    dark += (1.0 - smoothstep(0.25, 1.0, spread)) * smoothstep(-radius, 0.0, drop) / (1.0 + max(drop, 0.0) / 160.0);
  }
  return min(dark, 1.0) * max(n.z, 0.0);
}

float metreGrid(vec3 n) {
  vec3 cell = (point + gridShift) / 100.0, width = max(fwidth(cell), 1e-6);
  vec3 line = 1.0 - min(abs(fract(cell + 0.5) - 0.5) / width, 1.0);
  // No lines for the axis that a face looks along, or where they would crowd into moire.
  line *= step(abs(n), vec3(0.9)) * (1.0 - smoothstep(0.04, 0.25, width));
  return max(max(line.x, line.y), line.z * step(abs(n.z), 0.1));
}

// Opens a window in whatever stands between the eye and the character, above knee height.
float cutaway() {
  vec3 axis = vec3(0.0, 0.0, subjectSize.y - subjectSize.x);
  vec2 pass = passing(normalize(point), subject - axis, subject + axis);
  float before = smoothstep(0.0, 20.0, pass.y - subjectSize.x * 1.2 - length(point));
  float above = smoothstep(0.0, 12.0, point.z - (subject.z - subjectSize.y * 0.4));
  return (1.0 - smoothstep(subjectSize.y * 1.25, subjectSize.y * 1.35, pass.x)) * before * above;
}

void main() {
  vec3 facet = normalize(cross(dFdx(point), dFdy(point)));
  vec3 n = dot(rounded, rounded) > 0.25 ? normalize(rounded) : faceforward(facet, point, facet);
  float light = 0.44 + 0.17 * n.z + 0.1 * n.y + 0.44 * max(dot(n, SUN), 0.0) * mix(0.15, 1.0, sunlight(n));
  vec3 colour = mix(shade, mix(lit, ground, traits.z), light);

  // Walls are plainly unwalkable. Only slopes, which might pass for floors, are tinted and hatched.
  float steep = step(0.03, n.z) * step(n.z, clamp(walkableZ, traits.x, traits.y));
  float stripe = (point.z + gridShift.z) / 10.0, stripeWidth = fwidth(stripe);
  float hatch = (1.0 - min(abs(fract(stripe) - 0.5) / max(stripeWidth, 1e-6), 1.0)) * (1.0 - smoothstep(0.15, 0.4, stripeWidth));
  colour = mix(colour, refused, steep * (0.17 + 0.25 * hatch));

  // The same lines, every 10 cm of height, are the contours that give gentle slopes their shape.
  float gentle = (1.0 - steep) * step(0.03, n.z) * step(n.z, 0.9999);
  colour = mix(colour, edge, max(0.2 * metreGrid(n), 0.22 * gentle * hatch));
  colour *= 1.0 - 0.3 * contactShadow(n);
  pixelColour = vec4(mix(colour, sky, haze(point)), 1.0 - 0.76 * cutaway());
}`;

export const faceMaterial: Material = { vertex, fragment: faceShader, backdrop: true };

export const edgeMaterial: Material = {
  vertex,
  fragment: /* glsl */ `${GLSL_HAZE}
    uniform vec3 edge;
    in vec3 point;
    void main() { pixelColour = vec4(edge, 0.7 * (1.0 - haze(point))); }`,
  translucent: true,
};
