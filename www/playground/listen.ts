// What the full page takes from the whole window: dropped files, pastes and the undo keys.
import type { App } from "../features/app.js";
import { takeFiles, takeText } from "../features/import/intake.js";
import type { Stores } from "../state/stores.js";

const FIELDS = "textarea, input:not([type=range], [type=checkbox])";

const isWithin = (event: Event, selector: string): boolean =>
  event
    .composedPath()
    .some((node) => node instanceof HTMLElement && (node.isContentEditable || node.matches(selector)));

export function listenToDrops(app: App, signal: AbortSignal): void {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(), {
    signal,
  });
  addEventListener(
    "drop",
    (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      void takeFiles(app, files);
    },
    { signal, capture: true },
  );
  addEventListener(
    "paste",
    (event) => {
      if (isWithin(event, FIELDS) || !event.clipboardData) return;
      const files = [...event.clipboardData.files];
      void (files.length > 0 ? takeFiles(app, files) : takeText(app, event.clipboardData.getData("text")));
    },
    { signal },
  );
}

export function listenToUndoKeys({ changes }: Stores, signal: AbortSignal): void {
  addEventListener(
    "keydown",
    (event) => {
      const isOurs =
        (event.ctrlKey || event.metaKey) && !isWithin(event, `${FIELDS}, dialog`) && !event.defaultPrevented;
      const key = isOurs ? event.key.toLowerCase() : "";
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) changes.redo();
      else changes.undo();
    },
    { signal },
  );
}
