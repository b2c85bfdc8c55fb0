// The marks for what only some runs have. `layers.ts` fetches them for a run that does.
import { exhibits } from "./exhibits.js";
import { moments } from "./moments.js";
import { names } from "./names.js";
import { navigation } from "./navigation.js";
import type { Layer } from "./overlay.js";
import { plane } from "./plane.js";
import { remarks } from "./remarks.js";
import { rootMotion } from "./root-motion.js";
import { volumes } from "./volumes.js";

export { annotations } from "./annotations.js";
export { drawGhosts } from "./ghosts.js";
export { network } from "./network-marks.js";
export { trail } from "./trail.js";

export const LAYERS: Layer[] = [exhibits, volumes, plane, navigation, rootMotion, remarks, moments, names];
