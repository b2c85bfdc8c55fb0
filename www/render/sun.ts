import { distance, sub, type Vec } from "../lib/vec.js";
import type { Gpu, Material } from "./gpu.js";
import type { Lens } from "./lens.js";
import type { LevelModel } from "./level.js";
import { GLSL_COMMON, uniforms } from "./uniforms.js";

const MAP_PIXELS = 2048;
/** Centimetres that the map covers each way from its centre: about 3 cm a texel. */
const REACH = 3200;
/** Centimetres that the focus may stray before the map is drawn again. */
const STRAY = 700;

export const GLSL_SUN_SPACE = /* glsl */ `
vec3 sunSpace(vec3 p) {
  vec3 u = normalize(cross(SUN, vec3(0.0, 0.0, 1.0)));
  return vec3(dot(p, u), dot(p, cross(SUN, u)), -0.25 * dot(p, SUN)) / ${REACH}.0;
}
`;

const depthOnly: Material = {
  vertex: `${GLSL_COMMON}${GLSL_SUN_SPACE}
    uniform mat4 model;
    in vec3 position;
    void main() { gl_Position = vec4(sunSpace((model * vec4(position, 1.0)).xyz), 1.0); }`,
  fragment: "void main() { pixelColour = vec4(1.0); }",
};

interface SunMap {
  texture: WebGLTexture;
  target: WebGLFramebuffer;
  /** What is in it. */
  drawn?: { level: string; centre: Vec };
}

const KEY = {};

/** It is the only texture, so it stays bound. */
function sunMap(gpu: Gpu): SunMap {
  const { gl } = gpu;
  return gpu.hold<SunMap>(
    KEY,
    () => {
      const [texture, target] = [gl.createTexture(), gl.createFramebuffer()];
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, MAP_PIXELS, MAP_PIXELS);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
      gl.drawBuffers([gl.NONE]);
      return { texture, target };
    },
    ({ texture, target }) => {
      gl.deleteFramebuffer(target);
      gl.deleteTexture(texture);
    },
  );
}

/** Keeps the still shapes' shadows ready around the focus. One map serves every element. */
export function castSunShadows(gpu: Gpu, level: LevelModel, focus: Vec): void {
  const [{ gl }, map] = [gpu, sunMap(gpu)];
  if (map.drawn?.level === level.stillKey && distance(map.drawn.centre, focus) < STRAY) return;
  map.drawn = { level: level.stillKey, centre: focus };
  gl.bindFramebuffer(gl.FRAMEBUFFER, map.target);
  gl.disable(gl.SCISSOR_TEST);
  gl.viewport(0, 0, MAP_PIXELS, MAP_PIXELS);
  gpu.clear();
  level.draw("both sides", depthOnly, focus);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
}

export function setSunUniforms(gpu: Gpu, lens: Lens): void {
  uniforms.sunShift = sub(lens.eye, sunMap(gpu).drawn?.centre ?? lens.eye);
}
