// Sends whatever is dropped, chosen or pasted to the reader that understands it.
import { isLink, loadEngine } from "../engine.js";
import { withImporter } from "../import/entry.js";
import { openFile, openLink, openText } from "./files.js";
import type { Lab } from "./lab.js";

export async function takeFiles(lab: Lab, files: File[]): Promise<void> {
  const [file] = files;
  if (files.length === 1 && /\.json$/i.test(file!.name)) await openFile(lab, file!);
  else if (file) await withImporter(lab, (importer) => importer.take(lab, files));
}

export async function takeText(lab: Lab, text: string): Promise<void> {
  await loadEngine();
  if (isLink(text) || /^\s*https?:\/\/\S*\s*$/.test(text)) await openLink(lab, text);
  else if (/^\s*\{[^]*"characters"\s*:/.test(text)) await openText(lab, "the pasted scenario", () => text);
  else if (text.trim()) await withImporter(lab, (importer) => importer.take(lab, [new File([text], "")]));
}

/** Whether the event belongs to a field that is being typed in. */
const isTyping = (event: Event): boolean =>
  event.composedPath().some((node) => node instanceof HTMLElement && (node.isContentEditable || node.matches("textarea, input:not([type=range], [type=checkbox])")));

export function listenToIntake(lab: Lab, signal: AbortSignal): void {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(), { signal });
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    void takeFiles(lab, files);
  }, { signal, capture: true });
  addEventListener("paste", (event) => {
    if (isTyping(event) || !event.clipboardData) return;
    const files = [...event.clipboardData.files];
    void (files.length > 0 ? takeFiles(lab, files) : takeText(lab, event.clipboardData.getData("text")));
  }, { signal });
}
