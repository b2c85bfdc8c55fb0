// The stretch's path in the picture, and its end, which can be dragged to where it should have been.
import type { CharacterPicture, ViewPicture } from "../../engine/index.js";
import type { PictureTool } from "../../input/driver.js";
import { distance, heading, raise, type Vec } from "../../lib/vec.js";
import { type Layer, PRIORITY, type Scene } from "../../overlays/overlay.js";
import { type Lens, meetPlane } from "../../render/lens.js";
import type { Sketch } from "../../render/sketch.js";
import { pickSurfaces } from "../edit/pick.js";
import type { App } from "../app.js";
import type { Answer, Inquiry } from "./inquiry.js";

/** CSS pixels: how near the handle the pointer must be. */
const REACH = { mouse: 14, touch: 26 };
/** Centimetres between a walking capsule and its floor, in the middle of the band that it keeps. */
const FLOOR_GAP = 2.15;
/** The least upward part of a normal on which a capsule can be put down. Walkable or not is for the search to say. */
const LEAST_UP = 0.2;
/** A path is drawn with at most this many lines. */
const MAX_LINES = 400;
/** Centimetres. A longer line is a teleport. */
const MAX_LINE = 1000;

interface Drawn {
  lens: Lens;
  world: ViewPicture;
  subject: CharacterPicture;
  /** The capsule's lowest point, at the end or at the target. */
  handle: Vec;
  inAir: boolean;
}

function drawStretch(sketch: Sketch, { run }: Scene, { question: { from, to, character } }: Answer): void {
  const track = run.track(character);
  const [stride, last] = [Math.ceil((to - from) / MAX_LINES), Math.min(to, track.length - 1)];
  for (let tick = from; tick < last; tick += stride) {
    const [start, end] = [track.point(tick), track.point(Math.min(tick + stride, last))];
    if (distance(start, end) < MAX_LINE) sketch.line(start, end, { tone: "move", width: 2.5 });
  }
}

export class PathEnd implements Layer, PictureTool {
  /** As it was last drawn, which is what the user is pointing at. */
  #drawn: Drawn | undefined;
  #drag: { pointer: number; centre: Vec | undefined } | undefined;

  constructor(
    readonly app: App,
    readonly inquiry: Inquiry,
  ) {}

  get held(): boolean {
    return this.#drag !== undefined;
  }

  draw(sketch: Sketch, scene: Scene, lens: Lens): void {
    const [{ answer }, { run, subject, view }] = [this.inquiry, scene];
    if (answer?.run !== run || answer.question.view !== view) return;
    if (view === this.app.selection.homeView) drawStretch(sketch, scene, answer);
    const [{ end }, { capsule }, track] = [answer.account, subject, run.track(scene.followed)];
    const target = this.#drag?.centre ?? this.inquiry.target;
    const handle = raise(target ?? end, -capsule.half_height);
    const tone = target ? "authored" : "move";
    const inAir = answer.question.to < track.length && !track.mode(answer.question.to).mode.endsWith("walking");
    this.#drawn = { lens, world: scene.picture.views[view]!, subject, handle, inAir };
    if (distance(target ?? end, subject.position) > capsule.radius / 4)
      sketch.capsule(target ?? end, capsule, { tone, dashed: true, width: 1.5 });
    if (target) sketch.arrow(raise(end, -capsule.half_height), handle, { tone, dashed: true, front: true }, "open");
    sketch.point(handle, { tone, front: true }, "dot", 5);
    sketch.point(handle, { tone, front: true, width: 2 }, "ring", 10);
    const text = target ? `Should end here · ${distance(target, end).toFixed(0)} cm` : "The end: drag it";
    sketch.label({ key: "path end", at: handle, text, tone, kind: "badge", priority: PRIORITY.ghost });
  }

  /** A walker's end slides over the level. One in the air moves up, down and across the picture. */
  #centreAt(x: number, y: number, { lens, world, subject, handle, inAir }: Drawn): Vec | undefined {
    const [ray, { radius, half_height }] = [lens.ray(x, y), subject.capsule];
    if (inAir) {
      const feet = meetPlane(ray, handle, heading(lens.shot.yaw));
      return feet && raise(feet, half_height);
    }
    const ground = pickSurfaces(this.app.runs.current!, ray, world).at(0);
    if (!ground || ground.normal[2] < LEAST_UP) return undefined;
    return raise(ground.point, half_height + FLOOR_GAP + radius * (1 / ground.normal[2] - 1));
  }

  /** Whatever it does not take turns the camera. */
  readonly onPointer = (event: PointerEvent): boolean => {
    const [{ app }, drawn, drag] = [this, this.#drawn, this.#drag];
    if (!drawn || !this.inquiry.answer) return false;
    const picture = event.currentTarget as HTMLElement;
    const { left, top } = picture.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    if (!drag) {
      const [at, reach] = [drawn.lens.project(drawn.handle), event.pointerType === "touch" ? REACH.touch : REACH.mouse];
      const isOver = at !== undefined && Math.hypot(at.x - x, at.y - y) <= reach;
      picture.style.cursor = isOver ? "move" : "";
      if (!isOver || event.type !== "pointerdown") return false;
      this.#drag = { pointer: event.pointerId, centre: undefined };
      app.playback.setPlaying(false);
      app.camera.hold(true);
    } else if (event.pointerId !== drag.pointer) {
      return true;
    } else if (event.type === "pointermove") {
      drag.centre = this.#centreAt(x, y, drawn) ?? drag.centre;
    } else {
      if (event.type === "pointerup") this.inquiry.target = drag.centre ?? this.inquiry.target;
      this.release();
    }
    app.changed();
    return true;
  };

  release(): void {
    if (this.#drag) this.app.camera.hold(false);
    this.#drag = undefined;
  }
}
