// Sends whatever is dropped, chosen or pasted to the reader that understands it.
import { isLink, loadEngine } from "../../engine/index.js";
import { withImporter } from "./entry.js";
import { offerOtherUse } from "./offer.js";
import { openFile, openLink } from "../files/open.js";
import type { App } from "../app.js";

/** Bytes. Larger JSON is no list of settings, so it is not read twice. */
const LARGEST_DOUBTED = 1_000_000;

/** A plain scenario opens without the tools being fetched. */
async function isScenario(file: File): Promise<boolean> {
  if (!/^$|\.json$/i.test(file.name)) return false;
  if (file.name && file.size > LARGEST_DOUBTED) return true;
  return /^\s*[{/][^]*"characters"\s*:/.test(await file.text().catch(() => ""));
}

export async function takeFiles(app: App, files: File[]): Promise<void> {
  const [file] = files;
  if (!file) return;
  app.notices.refuse(undefined);
  if (files.length > 1 || !(await isScenario(file))) await withImporter(app, ({ take }) => take(app, files));
  else if (await openFile(app, file)) app.dialogs.current?.close();
  else offerOtherUse(app, () => withImporter(app, ({ takeAsAsked }) => takeAsAsked(app, file)));
}

export async function takeText(app: App, text: string): Promise<void> {
  await loadEngine();
  if (isLink(text) || /^\s*https?:\/\/\S*\s*$/.test(text)) await openLink(app, text);
  else if (text.trim()) await takeFiles(app, [new File([text], "")]);
}
