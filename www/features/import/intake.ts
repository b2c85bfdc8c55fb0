// Sends whatever is dropped, chosen or pasted to the reader that understands it.
import { isLink, loadEngine } from "../../engine/index.js";
import { withImporter } from "./entry.js";
import { openFile, openLink } from "../files/open.js";
import { openRun } from "../../state/open.js";
import type { App } from "../app.js";

export async function takeFiles(app: App, files: File[]): Promise<void> {
  const [file] = files;
  if (files.length === 1 && /\.json$/i.test(file!.name)) await openFile(app, file!);
  else if (file) await withImporter(app, (importer) => importer.take(app, files));
}

export async function takeText(app: App, text: string): Promise<void> {
  await loadEngine();
  if (isLink(text) || /^\s*https?:\/\/\S*\s*$/.test(text)) await openLink(app, text);
  else if (/^\s*\{[^]*"characters"\s*:/.test(text))
    await openRun(app, { name: "the pasted scenario" }, () => ({ text }));
  else if (text.trim()) await withImporter(app, (importer) => importer.take(app, [new File([text], "")]));
}
