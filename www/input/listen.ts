import type { Stores } from "../state/stores.js";
import type { Driver } from "./driver.js";
import { BASIC_KEYS, belongsToControl } from "./keyboard.js";
import { movesOf } from "./moves.js";

const DEGREES_PER_PIXEL = 0.3;
/** Shares of the camera distance. */
const PAN_PER_PIXEL = 0.0012;
const ZOOM_PER_PIXEL = 0.0012;
/** Some browsers report the wheel in lines. */
const LINE_PIXELS = 30;

const FIELDS = ":is(input, select, textarea, [contenteditable]):not(dialog *)";

const SHORTCUTS: Record<string, (stores: Stores) => void> = {
  KeyP: ({ playback }) => playback.setPlaying(!playback.playing),
  Period: ({ playback }) => playback.stepOnce(),
  Comma: ({ playback }) => playback.stepBack(),
};

/** While paused, the arrows walk through a tick. During play they drive. */
const WALK: Record<string, Parameters<Stores["playback"]["walk"]>> = {
  ArrowRight: [1, "sweep"],
  ArrowLeft: [-1, "sweep"],
  ArrowDown: [1, "line"],
  ArrowUp: [-1, "line"],
};

/** The playground listens on the window; an embed only on itself, so it has the keys only while focused. */
export function listenToKeys(
  driver: Driver,
  target: Window | HTMLElement,
  picture: HTMLElement,
  signal: AbortSignal,
): void {
  const { keyboard, stores } = driver;
  const { playback, selection, runs } = stores;
  const events = target as GlobalEventHandlers;
  events.addEventListener(
    "keydown",
    (event) => {
      if (event.code === "Escape" && target instanceof HTMLElement)
        (target.shadowRoot?.activeElement as HTMLElement | null)?.blur();
      const [isTaken, path] = [belongsToControl(event), event.composedPath() as Element[]];
      // Escape, or a key that the field has no use for, hands all the keys back to the character.
      const isLeft = isTaken
        ? event.code === "Escape" && target === window && !event.defaultPrevented
        : BASIC_KEYS.has(event.code);
      if (isLeft && path[0]!.matches?.(FIELDS)) {
        event.preventDefault();
        picture.focus({ preventScroll: true });
      }
      if (isTaken) return;
      if (driver.tool?.onKey?.(event)) return event.preventDefault();
      const isClaimed = keyboard.claimed.has(event.code);
      if ((isClaimed || BASIC_KEYS.has(event.code)) && !event.repeat && !playback.playing) playback.setPlaying(true);
      if (isClaimed && keyboard.set(event.code, true)) return event.preventDefault();
      const step = playback.playing ? undefined : WALK[event.code];
      const shortcut = step ? () => playback.walk(...step) : SHORTCUTS[event.code];
      if (event.code === "Escape") {
        selection.clearFocus();
        stores.changed();
      }
      const move = runs.current && movesOf(runs.current).find(({ key }) => key?.code === event.code);
      if (shortcut || move || keyboard.set(event.code, true)) event.preventDefault();
      if (move && !event.repeat) driver.request(move);
      if (!(event.repeat && event.code === "KeyP")) shortcut?.(stores);
    },
    { signal },
  );
  window.addEventListener("keyup", (event) => keyboard.set(event.code, false), { signal, capture: true });
  if (target instanceof HTMLElement) target.addEventListener("focusout", () => keyboard.releaseAll(), { signal });
  window.addEventListener("blur", () => keyboard.releaseAll(), { signal });
}

/** Dragging turns the camera; the wheel or a pinch zooms; a right or shifted drag pans the orbit camera. */
export function listenToPointer(
  driver: Driver,
  canvas: HTMLElement,
  engaged: () => boolean,
  signal: AbortSignal,
): void {
  const { camera, changed } = driver.stores;
  const pointers = new Map<number, { x: number; y: number }>();
  const options = { signal };
  for (const type of ["pointerup", "pointercancel"] as const)
    canvas.addEventListener(type, (event) => driver.tool?.onPointer(event), options);
  canvas.addEventListener(
    "pointerdown",
    (event) => {
      canvas.setPointerCapture(event.pointerId);
      if (driver.tool?.onPointer(event)) return;
      pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    },
    options,
  );
  canvas.addEventListener("touchstart", (event) => driver.tool?.held && event.preventDefault(), {
    signal,
    passive: false,
  });
  canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId), options);
  canvas.addEventListener("contextmenu", (event) => camera.mode === "orbit" && event.preventDefault(), options);
  canvas.addEventListener(
    "pointermove",
    (event) => {
      const last = pointers.get(event.pointerId);
      if (!last) return void driver.tool?.onPointer(event);
      const [x, y] = [event.clientX, event.clientY];
      const other = [...pointers.values()].find((pointer) => pointer !== last);
      if (other) {
        const span = (from: { x: number; y: number }) => Math.max(Math.hypot(from.x - other.x, from.y - other.y), 1);
        camera.zoom(span(last) / span({ x, y }));
      } else if (camera.mode === "orbit" && (event.shiftKey || event.buttons > 1)) {
        camera.pan((last.x - x) * PAN_PER_PIXEL, (y - last.y) * PAN_PER_PIXEL);
      } else {
        camera.rotate((x - last.x) * DEGREES_PER_PIXEL, (y - last.y) * DEGREES_PER_PIXEL);
      }
      pointers.set(event.pointerId, { x, y });
      changed();
    },
    options,
  );
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!engaged() || camera.fixed) return;
      event.preventDefault();
      camera.zoom(Math.exp(event.deltaY * (event.deltaMode === 0 ? 1 : LINE_PIXELS) * ZOOM_PER_PIXEL));
      changed();
    },
    { signal, passive: false },
  );
}
