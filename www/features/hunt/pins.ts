// A hunt's marks in the level: a pin for each finding, and a dot for each patch of ground covered.
import type { Layer } from "../../overlays/overlay.js";
import { PRIORITY, type Scene } from "../../overlays/overlay.js";
import type { Lens } from "../../render/lens.js";
import type { Sketch } from "../../render/sketch.js";
import { clamp } from "../../lib/vec.js";
import type { Hunter } from "./hunter.js";

/** CSS pixels of width under which a pin shows only its number. */
const NARROW = 560;
/** A dot's radius as a share of its patch's width, and its limits in CSS pixels. */
const DOT = { share: 0.13, min: 1, max: 3.5 };
/** More dots than this are thinned evenly, so that a frame stays quick. */
const MAX_DOTS = 12_000;

export class Pins implements Layer {
  constructor(readonly hunter: Hunter) {}

  draw(sketch: Sketch, { run }: Scene, lens: Lens): void {
    const { hunter } = this;
    // A finding's own run has its verdict's pin.
    if (run !== hunter.hunted?.run) return;
    const [{ patch }, findings] = [hunter.hunted.report, hunter.shown];
    const ground = hunter.showsGround ? hunter.hunted.report.ground : [];
    const stride = Math.ceil(ground.length / MAX_DOTS);
    for (let index = 0; index < ground.length; index += stride) {
      const scale = lens.project(ground[index]!)?.scale;
      if (scale)
        sketch.point(
          ground[index]!,
          { tone: "floor", alpha: 0.55 },
          "dot",
          clamp(scale * patch * DOT.share, DOT.min, DOT.max),
        );
    }
    findings.forEach((finding, index) => {
      const isPointed = finding === hunter.pointed;
      sketch.point(
        finding.position,
        { tone: "refused", front: true, width: isPointed ? 3 : 2 },
        "ring",
        isPointed ? 11 : 6,
      );
      const priority = isPointed ? PRIORITY.correction : PRIORITY.ghost - index / findings.length;
      const text = lens.rect.width < NARROW ? `${index + 1}` : `${index + 1} · ${finding.title}`;
      sketch.label({ key: `finding ${index}`, at: finding.position, text, tone: "refused", kind: "badge", priority });
    });
  }
}
