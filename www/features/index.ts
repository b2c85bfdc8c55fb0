// What is drawn without a switch, whenever the level or the moment has it.
import type { Scene } from "../overlays/overlay.js";
import type { Lens } from "../render/lens.js";
import type { Sketch } from "../render/sketch.js";
import type { Feature } from "./feature.js";
import { moments } from "./moments.js";
import { names } from "./names.js";
import { navigation } from "./navigation.js";
import { rootMotion } from "./root-motion.js";
import { volumes } from "./volumes.js";

export const FEATURES: Feature[] = [volumes, navigation, rootMotion, moments, names];

export function drawFeatures(sketch: Sketch, scene: Scene, lens: Lens): void {
  for (const feature of FEATURES) feature.draw(sketch, scene, lens);
}
