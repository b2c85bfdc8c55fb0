// The way in to importing, pasted settings and comparing, which are fetched only when wanted.
import { type Lab, messageOf } from "../lab/lab.js";

/** Whatever goes wrong becomes a notice, and the run stays as it was. */
export async function withImporter(lab: Lab, action: (importer: typeof import("./index.js")) => unknown): Promise<void> {
  try {
    await action(await import("./index.js"));
  } catch (error) {
    lab.notice = `That could not be done: ${messageOf(error)}`;
  }
  lab.changed();
}

/** The key of the real game's ghost. */
export const GAME = "game";
