import type { Run } from "../lab/run.js";
import type { LegendEntry, Overlay } from "../overlays/overlay.js";

/** Like an overlay it keeps no state, but it has no switch. */
export interface Feature extends Pick<Overlay, "draw"> {
  /** Its marks that the run is showing, or may show. */
  legend?(run: Run): LegendEntry[];
}
