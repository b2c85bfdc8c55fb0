// The marks for what only some runs have. `layers.ts` fetches them for a run that does.
import { exhibits } from "./exhibits.js";
import { navigation } from "./navigation.js";
import type { Layer } from "./overlay.js";
import { plane } from "./plane.js";
import { remarks } from "./remarks.js";
import { rootMotion } from "./root-motion.js";
import { volumes } from "./volumes.js";

export { drawNetwork } from "./network-marks.js";

export const OCCASIONAL_LAYERS: Layer[] = [exhibits, volumes, plane, navigation, rootMotion, remarks];
