import { occasional, traced } from "./layers.js";
import type { Overlay } from "./overlay.js";

/** In the order of their switches. */
export const OVERLAYS: Overlay[] = [
  { id: "sweeps", title: "Sweep hits", tone: "move", marks: () => traced?.sweeps },
  { id: "floor", title: "Floor perching", tone: "floor", marks: () => traced?.floor },
  { id: "step-up", title: "Step-up phases", tone: "step", marks: () => traced?.stepUp },
  { id: "network", title: "Two-client lag", tone: "ink", marks: () => occasional?.network },
];
