import { BufferAttribute, BufferGeometry, DoubleSide } from "three";
import { Batch, GLSL_INSTANCE } from "./batch.js";
import { GLSL_COMMON } from "./uniforms.js";

// style.xyz: from the first corner to the third.
const vertexShader = /* glsl */ `${GLSL_COMMON}${GLSL_INSTANCE}
varying vec4 colour;
void main() {
  vec3 corner = mix(from, to, position.x) + style.xyz * position.y;
  // Drawn a little toward the eye, so that a fill on a surface is not buried in it.
  gl_Position = viewProjection * vec4(corner * 0.995, 1.0);
  colour = paint;
}`;

const fragmentShader = /* glsl */ `
uniform float strength;
varying vec4 colour;
void main() {
  // Unlike a mark, a tint must not show through what hides it.
  if (strength < 1.0) discard;
  gl_FragColor = colour;
}`;

/** Translucent triangles. */
export function fillBatch(): Batch {
  const triangle = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]), 3))
    .setIndex([0, 1, 2]);
  return new Batch(triangle, { vertexShader, fragmentShader, side: DoubleSide, transparent: true, depthWrite: false }, 1);
}
