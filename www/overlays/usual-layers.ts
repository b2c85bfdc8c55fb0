// The marks that any run may come to need. `layers.ts` fetches them once the level and the character are on show.
import { guards } from "./guards.js";
import { moments } from "./moments.js";
import { names } from "./names.js";
import type { Layer } from "./overlay.js";

export { drawFocus, placeOf } from "./focus.js";
export { drawGhosts } from "./ghosts.js";
export { trail } from "./trail.js";

export const USUAL_LAYERS: Layer[] = [moments, guards, names];
