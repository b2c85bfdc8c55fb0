import { floor } from "./floor.js";
import { network } from "./network.js";
import type { Overlay } from "./overlay.js";
import { stepUp } from "./step-up.js";
import { sweeps } from "./sweeps.js";

/** In the order of their switches. */
export const OVERLAYS: Overlay[] = [sweeps, floor, stepUp, network];
