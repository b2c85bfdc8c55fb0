import { openFile } from "../lab/files.js";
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

/** The playground listens on the window; an embed only on itself, so it has the keys only while focused. */
export function listenToKeys(lab: Lab, target: Window | HTMLElement, signal: AbortSignal): void {
  const { keyboard } = lab.driver;
  const events = target as GlobalEventHandlers;
  events.addEventListener("keydown", (event) => {
    if (belongsToControl(event)) return;
    const shortcut = SHORTCUTS[event.code];
    const move = lab.run && movesOf(lab.run).find(({ key }) => key?.code === event.code);
    if (shortcut || move || keyboard.set(event.code, true)) event.preventDefault();
    if (move && !event.repeat) lab.driver.request(move);
    if (!(event.repeat && event.code === "KeyP")) shortcut?.(lab);
  }, { signal });
  window.addEventListener("keyup", (event) => keyboard.set(event.code, false), { signal, capture: true });
  window.addEventListener("blur", () => keyboard.releaseAll(), { signal });
}

/** Dragging turns the camera; the wheel or a pinch zooms; a right or shifted drag pans the orbit camera. */
export function listenToPointer(lab: Lab, canvas: HTMLElement, engaged: () => boolean, signal: AbortSignal): void {
  const pointers = new Map<number, { x: number; y: number }>();
  const options = { signal };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  }, options);
  canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId), options);
  canvas.addEventListener("contextmenu", (event) => lab.camera.mode === "orbit" && event.preventDefault(), options);
  canvas.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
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
    if (!engaged()) return;
    event.preventDefault();
    lab.camera.zoom(Math.exp(event.deltaY * (event.deltaMode === 0 ? 1 : LINE_PIXELS) * ZOOM_PER_PIXEL));
    lab.changed();
  }, { signal, passive: false });
}

export function listenToDrops(lab: Lab, target: HTMLElement, signal: AbortSignal): void {
  target.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(), { signal });
  target.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void openFile(lab, file);
  }, { signal });
}
