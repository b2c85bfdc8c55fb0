// The marks that show a tick's queries and decisions. `layers.ts` fetches them for an overlay that is on, or a focus.
export { floor } from "./floor.js";
export { drawFocus, placeOf } from "./focus.js";
export { guards } from "./guards.js";
export { sectionCard } from "./section/card.js";
export { stepUp } from "./step-up.js";
export { sweeps } from "./sweeps.js";
