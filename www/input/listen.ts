import type { Lab } from "../lab/lab.js";
import { belongsToControl } from "./keyboard.js";
import { movesOf } from "./moves.js";

const DEGREES_PER_PIXEL = 0.3;
/** Shares of the camera distance. */
const PAN_PER_PIXEL = 0.0012;
const ZOOM_PER_PIXEL = 0.0012;
/** Some browsers report the wheel in lines. */
const LINE_PIXELS = 30;

const SHORTCUTS: Record<string, (lab: Lab) => void> = {
  KeyP: (lab) => lab.setPlaying(!lab.playing),
  Period: (lab) => lab.stepOnce(),
  Comma: (lab) => lab.stepBack(),
};

/** While paused, the arrows walk through a tick. During play they drive. */
const WALK: Record<string, 1 | -1> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
/** These take over from the tick that is paused at. */
const RESUMING = new Set(["KeyW", "KeyA", "KeyS", "KeyD", "Space"]);

/** The playground listens on the window; an embed only on itself, so it has the keys only while focused. */
export function listenToKeys(lab: Lab, target: Window | HTMLElement, signal: AbortSignal): void {
  const { keyboard } = lab.driver;
  const events = target as GlobalEventHandlers;
  events.addEventListener("keydown", (event) => {
    if (event.code === "Escape" && target instanceof HTMLElement) (target.shadowRoot?.activeElement as HTMLElement | null)?.blur();
    if (belongsToControl(event)) return;
    if (lab.probe?.onKey(event)) return event.preventDefault();
    const direction = lab.playing ? undefined : WALK[event.code];
    const shortcut = direction ? () => lab.walk(direction) : SHORTCUTS[event.code];
    if (event.code === "Escape") {
      lab.picked = lab.hovered = undefined;
      lab.changed();
    }
    if (RESUMING.has(event.code) && !event.repeat && !lab.playing) lab.setPlaying(true);
    const move = lab.run && movesOf(lab.run).find(({ key }) => key?.code === event.code);
    if (shortcut || move || keyboard.set(event.code, true)) event.preventDefault();
    if (move && !event.repeat) lab.driver.request(move);
    if (!(event.repeat && event.code === "KeyP")) shortcut?.(lab);
  }, { signal });
  window.addEventListener("keyup", (event) => keyboard.set(event.code, false), { signal, capture: true });
  if (target instanceof HTMLElement) target.addEventListener("focusout", () => keyboard.releaseAll(), { signal });
  window.addEventListener("blur", () => keyboard.releaseAll(), { signal });
}

/** Dragging turns the camera; the wheel or a pinch zooms; a right or shifted drag pans the orbit camera. */
export function listenToPointer(lab: Lab, canvas: HTMLElement, engaged: () => boolean, signal: AbortSignal): void {
  const pointers = new Map<number, { x: number; y: number }>();
  const options = { signal };
  for (const type of ["pointerup", "pointercancel"] as const) canvas.addEventListener(type, (event) => lab.pointerTool?.(event), options);
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (lab.pointerTool?.(event)) return;
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  }, options);
  canvas.addEventListener("touchstart", (event) => lab.probe?.held && event.preventDefault(), { signal, passive: false });
  canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId), options);
  canvas.addEventListener("contextmenu", (event) => lab.camera.mode === "orbit" && event.preventDefault(), options);
  canvas.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return void lab.pointerTool?.(event);
    const [x, y] = [event.clientX, event.clientY];
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    if (other) {
      const span = (from: { x: number; y: number }) => Math.max(Math.hypot(from.x - other.x, from.y - other.y), 1);
      lab.camera.zoom(span(last) / span({ x, y }));
    } else if (lab.camera.mode === "orbit" && (event.shiftKey || event.buttons > 1)) {
      lab.camera.pan((last.x - x) * PAN_PER_PIXEL, (y - last.y) * PAN_PER_PIXEL);
    } else {
      lab.camera.rotate((x - last.x) * DEGREES_PER_PIXEL, (y - last.y) * DEGREES_PER_PIXEL);
    }
    pointers.set(event.pointerId, { x, y });
    lab.changed();
  }, options);
  canvas.addEventListener("wheel", (event) => {
    if (!engaged() || lab.camera.fixed) return;
    event.preventDefault();
    lab.camera.zoom(Math.exp(event.deltaY * (event.deltaMode === 0 ? 1 : LINE_PIXELS) * ZOOM_PER_PIXEL));
    lab.changed();
  }, { signal, passive: false });
}
