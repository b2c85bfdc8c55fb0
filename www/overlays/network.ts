import { occasional } from "./layers.js";
import type { Overlay } from "./overlay.js";

export const network: Overlay = {
  id: "network",
  title: "Two-client lag",
  tone: "ink",
  legend: [
    { glyph: "ghost", tone: "ink", text: "Server’s position" },
    { glyph: "cross", tone: "refused", text: "Predicted wrongly" },
    { glyph: "circle", tone: "floor", text: "Corrected to" },
  ],
  draw: (sketch, scene) => occasional?.drawNetwork(sketch, scene),
};
