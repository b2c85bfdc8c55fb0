// What is drawn without a switch, whenever the level or the moment has it.
import type { Scene } from "./overlay.js";
import type { Lens } from "../render/lens.js";
import type { Sketch } from "../render/sketch.js";
import type { Layer } from "./overlay.js";
import { moments } from "./moments.js";
import { names } from "./names.js";
import { navigation } from "./navigation.js";
import { plane } from "./plane.js";
import { remarks } from "./remarks.js";
import { rootMotion } from "./root-motion.js";
import { volumes } from "./volumes.js";

export const LAYERS: Layer[] = [volumes, plane, navigation, rootMotion, moments, remarks, names];

export function drawLayers(sketch: Sketch, scene: Scene, lens: Lens): void {
  for (const layer of LAYERS) layer.draw(sketch, scene, lens);
}
