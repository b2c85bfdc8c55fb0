import { Batch, GLSL_INSTANCE, type Pass, SHOWING_THROUGH, VISIBLE } from "./batch.js";
import type { Material } from "./gpu.js";
import { GLSL_COMMON } from "./uniforms.js";

/** A sphere's halves are pulled apart to the two ends. An odd number of bands leaves no vertex on the equator. */
const [AROUND, BANDS] = [16, 11];

function sphereBatch(material: Material, passes: Pass[]): Batch {
  const [corners, indices]: [number[], number[]] = [[], []];
  for (let band = 0; band <= BANDS; band++) {
    for (let step = 0; step < AROUND; step++) {
      const [down, around] = [(Math.PI * band) / BANDS, (2 * Math.PI * step) / AROUND];
      corners.push(-Math.cos(around) * Math.sin(down), Math.cos(down), Math.sin(around) * Math.sin(down));
      const [here, next] = [band * AROUND + step, band * AROUND + ((step + 1) % AROUND)];
      if (band < BANDS) indices.push(next, here, next + AROUND, here, here + AROUND, next + AROUND);
    }
  }
  return new Batch(
    corners,
    indices,
    material,
    passes.map((pass) => ({ ...pass, closed: true })),
  );
}

// style: radius in centimetres, fill strength, outline width in CSS pixels, dash period in radii.
const vertexShader = (swell: number) => /* glsl */ `${GLSL_COMMON}${GLSL_INSTANCE}
out vec3 point, outward;
flat out vec3 a, b;
flat out vec4 colour, shape;
void main() {
  vec3 y = distance(from, to) > 1e-3 ? normalize(to - from) : vec3(0.0, 0.0, 1.0);
  vec3 x = normalize(cross(y, abs(y.x) < 0.9 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
  outward = mat3(x, y, cross(x, y)) * position;
  point = (position.y > 0.0 ? to : from) + outward * style.x * ${swell.toFixed(2)};
  a = from; b = to; colour = paint; shape = style;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

const VARYINGS = /* glsl */ `${GLSL_COMMON}
in vec3 point, outward;
flat in vec3 a, b;
flat in vec4 colour, shape;`;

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
  pixelColour = vec4(colour.rgb, inside * max(outline, glass) * colour.a * strength);
}`;

const solidShader = /* glsl */ `${VARYINGS}
void main() {
  float light = 0.5 + 0.5 * dot(normalize(outward), SUN);
  pixelColour = vec4(colour.rgb * (0.62 + 0.42 * light) + 0.12 * light * light, 1.0);
}`;

/** Translucent upright capsules with a crisp outline. */
export function glassBatch(): Batch {
  return sphereBatch({ vertex: vertexShader(1.06), fragment: glassShader, translucent: true }, SHOWING_THROUGH);
}

/** Opaque capsules at any angle: the figure's limbs. */
export function solidBatch(): Batch {
  return sphereBatch({ vertex: vertexShader(1), fragment: solidShader }, VISIBLE);
}
