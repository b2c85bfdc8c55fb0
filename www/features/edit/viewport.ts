// The editor's part in the picture: what it draws there, and what the pointer does.
import type { ViewPicture } from "../../engine/index.js";
import type { Layer } from "../../overlays/overlay.js";
import { drawPath } from "../../overlays/ghosts.js";
import { PRIORITY, type Scene } from "../../overlays/overlay.js";
import type { Lens } from "../../render/lens.js";
import type { Sketch } from "../../render/sketch.js";
import { add, distance, raise, type Vec } from "../../lib/vec.js";
import type { PictureTool } from "../../input/driver.js";
import { Drag } from "./drag.js";
import { type Editor, type Item, same } from "./editor.js";
import { dragHandle, dragSpawn } from "./gestures.js";
import {
  apart,
  type Box,
  boxOf,
  drawBox,
  drawHandle,
  type Handle,
  handleAt,
  handlesOf,
  type Pixel,
  sameHandle,
} from "./gizmo.js";
import { capsuleOf, meetCapsule, pickItems, pickSurfaces } from "./pick.js";
import { drawTape, tapeEnd } from "./tape.js";

/** CSS pixels: how near a handle the pointer must be, and how far it may stray in a click. */
const REACH = { mouse: 9, touch: 20 };
const CLICK = 4;
/** In a crowd, only the selected character's spawn is drawn. */
const MAX_SPAWNS = 16;

interface View {
  lens: Lens;
  world: ViewPicture;
}

/** In the stage's own pixels, whatever CSS scaling the host has. */
function pixelOf(event: PointerEvent): Pixel {
  const picture = event.currentTarget as HTMLElement;
  const { x, y, width } = picture.getBoundingClientRect();
  const scale = width / picture.offsetWidth || 1;
  return { x: (event.clientX - x) / scale, y: (event.clientY - y) / scale };
}

export class Viewport implements Layer, PictureTool {
  drag: Drag | undefined;
  /** Each view as it was last drawn, which is what the user is pointing at. */
  readonly #views = new Map<number, View>();
  #press: { at: Pixel; pointer: number; strayed: boolean } | undefined;
  #lit: Handle | undefined;
  #tapeTip: Vec | undefined;
  #picture: HTMLElement | undefined;

  constructor(readonly editor: Editor) {}

  get #spawns(): Item[] {
    const { items, selected } = this.editor;
    const all = items.filter(({ target }) => target.list === "characters");
    return all.length <= MAX_SPAWNS ? all : all.filter((item) => item === selected);
  }

  draw(sketch: Sketch, scene: Scene, lens: Lens): void {
    const [{ editor, drag }, world] = [this, scene.picture.views[scene.view]!];
    const { selected, tool, tape, app } = editor;
    this.#views.set(scene.view, { lens, world });
    const boxFor = (item: Item): Box => (same(item.target, drag?.item.target) && drag?.step?.box) || boxOf(item, world);
    if (scene.view === app.selection.homeView && app.ghosts.size === 0)
      drawPath(sketch, scene.run.track(scene.followed), scene.time, { tone: "move", width: 2 });
    for (const item of this.#spawns) drawSpawn(sketch, item, boxFor(item), item === selected, world);
    if (tool === "measure")
      return drawTape(sketch, [...tape, ...(this.#tapeTip && tape.length < 2 ? [this.#tapeTip] : [])]);
    if (!selected) return;

    const box = boxFor(selected);
    if (selected.target.list !== "characters") drawBox(sketch, box, { tone: "ink", width: 1.75 });
    drawTravel(sketch, selected);
    for (const handle of handlesOf(selected, box, tool, lens)) {
      if (!drag?.step || sameHandle(handle, drag.handle))
        drawHandle(sketch, lens, box.centre, handle, sameHandle(handle, drag?.handle ?? this.#lit));
    }
    if (drag?.step)
      sketch.label({
        key: "drag",
        at: box.centre,
        text: drag.step.text,
        tone: "ink",
        priority: PRIORITY.correction + 2,
      });
  }

  #viewAt({ x, y }: Pixel): View | undefined {
    return this.editor.app.views.onStage
      .map((view) => this.#views.get(view))
      .find((view) => {
        const rect = view?.lens.rect;
        return rect && x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
      });
  }

  /** What a drag from here would take hold of. */
  #gripAt(at: Pixel, { lens, world }: View, touch: boolean): { item: Item; handle?: Handle } | undefined {
    const { selected, tool, app } = this.editor;
    if (tool === "measure") return undefined;
    const handles = selected ? handlesOf(selected, boxOf(selected, world), tool, lens) : [];
    const handle = handleAt(handles, lens, at, touch ? REACH.touch : REACH.mouse);
    if (selected && handle) return { item: selected, handle };
    const ray = lens.ray(at.x, at.y);
    const depthOf = (item: Item) => meetCapsule(ray, item.position, capsuleOf(item)) ?? Infinity;
    const [item] = this.#spawns.filter((each) => depthOf(each) < Infinity).toSorted((a, b) => depthOf(a) - depthOf(b));
    return item && depthOf(item) < (pickSurfaces(app.runs.current!, ray, world)[0]?.depth ?? Infinity)
      ? { item }
      : undefined;
  }

  #tapeEndAt(at: Pixel, { lens, world }: View): Vec | undefined {
    return tapeEnd(lens, at, ({ x, y }) => pickSurfaces(this.editor.app.runs.current!, lens.ray(x, y), world)[0]);
  }

  #down(event: PointerEvent, at: Pixel, view: View): boolean {
    const { editor } = this;
    // This commits a number that is being typed, before anything else is selected or dragged.
    this.#picture!.focus({ preventScroll: true });
    // A second finger makes it a pinch.
    this.#press = event.isPrimary && event.button === 0 ? { at, pointer: event.pointerId, strayed: false } : undefined;
    const held = this.#press && this.#gripAt(at, view, event.pointerType === "touch");
    if (!held) return false;
    const { item, handle } = held;
    const grip = { item, box: boxOf(item, view.world), lens: view.lens, at };
    editor.select(item.target);
    this.drag = new Drag(
      editor,
      item,
      handle ? dragHandle(grip, handle) : dragSpawn(grip, editor.app.runs.current!),
      handle,
    );
    return true;
  }

  #click(at: Pixel, view: View): void {
    const { editor } = this;
    if (editor.tool === "measure") {
      const end = this.#tapeEndAt(at, view);
      if (end) editor.tape = editor.tape.length === 1 ? [...editor.tape, end] : [end];
      return editor.app.changed();
    }
    const picks = pickItems(editor.app.runs.current!, editor.items, view.lens.ray(at.x, at.y), view.world);
    // A click on what is selected goes through to whatever is behind it, such as the floor of a pool.
    editor.select(picks[picks.findIndex(({ target }) => same(target, editor.selected?.target)) === 0 ? 1 : 0]?.target);
  }

  #hover(at: Pixel, view: View | undefined): void {
    const { editor } = this;
    const measuring = editor.tool === "measure";
    const held = view && this.#gripAt(at, view, false);
    const changed = measuring || (held?.handle ? !sameHandle(held.handle, this.#lit) : this.#lit !== undefined);
    this.#lit = held?.handle;
    this.#tapeTip = view && measuring ? this.#tapeEndAt(at, view) : undefined;
    this.#picture!.dataset.pointing = measuring ? "tape" : held ? "handle" : "level";
    if (changed) editor.app.changed();
  }

  /** Whatever it does not take turns the camera. */
  readonly onPointer = (event: PointerEvent): boolean => {
    const { app } = this.editor;
    if (!app.runs.current || app.notices.fault) return false;
    const [at, press, { drag }] = [pixelOf(event), this.#press, this];
    const view = this.#viewAt(at);
    this.#picture = event.currentTarget as HTMLElement;
    if (drag && event.pointerId !== press?.pointer) return true;
    if (event.type === "pointerdown") return view !== undefined && this.#down(event, at, view);
    if (press) press.strayed ||= apart(press.at, at) > CLICK;
    if (event.type === "pointermove") {
      if (!press) this.#hover(at, view);
      else if (press.strayed) drag?.move(at, event.altKey);
      return drag !== undefined;
    }
    this.release(event.type === "pointerup");
    if (event.type === "pointerup" && press && !press.strayed && !drag && view) this.#click(at, view);
    return drag !== undefined;
  };

  /** Ends any drag, keeping what it did or not. */
  release(keep: boolean): void {
    const { drag } = this;
    this.drag = this.#press = this.#lit = undefined;
    delete this.#picture?.dataset.pointing;
    drag?.end(keep);
  }
}

function drawSpawn(sketch: Sketch, item: Item, { centre, axes }: Box, selected: boolean, world: ViewPicture): void {
  const capsule = capsuleOf(item);
  const [pen, feet] = [
    { tone: selected ? "ink" : "body", width: selected ? 2 : 1.25 } as const,
    raise(centre, -capsule.half_height),
  ];
  sketch.capsule(centre, capsule, { ...pen, dashed: !selected }, 0.08);
  sketch.arrow(feet, add(feet, axes[0], capsule.radius * 2), pen);
  const now = world.characters[item.target.index];
  if (!selected && now && distance(now.position, centre) < capsule.radius) return;
  const text = world.characters.length > 1 ? `Spawn of ${item.name}` : "Spawn";
  sketch.label({
    key: `spawn ${item.target.index}`,
    at: raise(centre, capsule.half_height),
    text,
    tone: pen.tone,
    kind: "badge",
    priority: PRIORITY.detail,
  });
}

/** Where a platform starts, and where it turns round. */
function drawTravel(sketch: Sketch, { position, travel }: Item): void {
  if (!travel || travel.velocity.every((speed) => speed === 0)) return;
  const pen = { tone: "authored", dashed: true } as const;
  sketch.point(position, pen);
  sketch.arrow(position, add(position, travel.velocity, travel.reverse_every || 1), pen, "open");
}
