// Opening another run, while the present one is kept.
import type { Presentation, Session } from "../engine/index.js";
import { openSession, type Source } from "../engine/session.js";
import { messageOf } from "../lib/errors.js";
import { present } from "./presentation.js";
import type { Origin, Run } from "./run.js";
import type { Stores } from "./stores.js";

export interface Opening {
  /** What messages call it. */
  name: string;
  origin?: Origin;
  /** Keeps the present run, even if a click would bring it back. */
  keep?: boolean;
  /** In place of the scenario's own. */
  presentation?: Presentation;
  /** Called before it is shown. */
  prepare?(run: Run): void;
  /** Asked once it has been read. A slow one may have been overtaken by another. */
  isWanted?(): boolean;
}

/** Opens what `read` gives. If that fails, the user is told, and the present run stays as it was. */
export async function openRun(
  stores: Stores,
  opening: Opening,
  read: () => Source | Session | Promise<Source | Session>,
): Promise<Run | undefined> {
  const { name, origin = { repeatable: false }, keep, presentation, prepare, isWanted } = opening;
  try {
    const source = await read();
    const session = "free" in source ? source : await openSession(source);
    if (isWanted?.() === false) return void session.free();
    const run = stores.runs.create(session, origin, "text" in source ? source.text : undefined);
    prepare?.(run);
    stores.runs.switchTo(run, keep);
    present(stores, presentation ?? run.info.presentation);
    return run;
  } catch (error) {
    return void stores.notices.refuse(`Could not open ${name}: ${messageOf(error)}`);
  }
}
