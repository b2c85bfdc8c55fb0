import { Batch, GLSL_INSTANCE, type Pass } from "./batch.js";
import { GLSL_COMMON } from "./uniforms.js";

// style.xyz: from the first corner to the third.
const vertex = /* glsl */ `${GLSL_COMMON}${GLSL_INSTANCE}
out vec4 colour;
void main() {
  vec3 corner = mix(from, to, position.x) + style.xyz * position.y;
  // Drawn a little toward the eye, so that a fill on a surface is not buried in it.
  gl_Position = viewProjection * vec4(corner * 0.995, 1.0);
  colour = paint;
}`;

const material = { vertex, fragment: "in vec4 colour; void main() { pixelColour = colour; }", translucent: true };

/** Translucent triangles. */
export const fillBatch = (passes: Pass[]): Batch => new Batch([0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 1, 2], material, passes);
