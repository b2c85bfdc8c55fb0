// The way in to importing, pasted settings and comparing, which are fetched only when wanted.
import { messageOf } from "../../lib/errors.js";
import type { Stores } from "../../state/stores.js";

/** Whatever goes wrong becomes a notice, and the run stays as it was. */
export async function withImporter(
  { notices, changed }: Stores,
  action: (importer: typeof import("./index.js")) => unknown,
): Promise<void> {
  try {
    await action(await import("./index.js"));
  } catch (error) {
    notices.refuse(`That could not be done: ${messageOf(error)}`);
  }
  changed();
}
