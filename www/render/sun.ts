import { Camera, DepthTexture, DoubleSide, LessEqualCompare, LinearFilter, RedFormat, Scene, ShaderMaterial, WebGLRenderTarget } from "three";
import { distance, sub, type Vec } from "../vec.js";
import type { Lens } from "./lens.js";
import type { LevelModel } from "./level.js";
import type { Surface } from "./surface.js";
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

const depthOnly = new ShaderMaterial({
  side: DoubleSide,
  colorWrite: false,
  vertexShader: `${GLSL_COMMON}${GLSL_SUN_SPACE}
    void main() { gl_Position = vec4(sunSpace((modelMatrix * vec4(position, 1.0)).xyz), 1.0); }`,
  fragmentShader: "void main() { gl_FragColor = vec4(1.0); }",
});

const depthTexture = new DepthTexture(MAP_PIXELS, MAP_PIXELS);
depthTexture.compareFunction = LessEqualCompare;
depthTexture.minFilter = depthTexture.magFilter = LinearFilter;
const target = new WebGLRenderTarget(MAP_PIXELS, MAP_PIXELS, { depthTexture, format: RedFormat });

let drawn: { level: WeakRef<LevelModel>; centre: Vec; generation: number } | undefined;

/** Keeps the still shapes' shadows ready around the focus. One map serves every element. */
export function castSunShadows(surface: Surface, level: LevelModel, focus: Vec): void {
  const fresh = drawn?.level.deref() === level && drawn.generation === surface.generation;
  if (drawn && fresh && distance(drawn.centre, focus) < STRAY) return;
  drawn = { level: new WeakRef(level), centre: focus, generation: surface.generation };
  level.place(focus, []);
  const scene = new Scene().add(level.stillFaces);
  scene.overrideMaterial = depthOnly;
  surface.renderer.setRenderTarget(target);
  surface.renderer.render(scene, new Camera());
  surface.renderer.setRenderTarget(null);
  level.root.add(level.stillFaces);
}

export function setSunUniforms(lens: Lens): void {
  uniforms.sunMap.value = depthTexture;
  uniforms.sunShift.value = sub(lens.eye, drawn?.centre ?? lens.eye);
}
