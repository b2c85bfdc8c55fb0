// A large level is read and built in a worker, so that the page goes on answering.
import { runJob } from "../../engine/job.js";
import { loadTools } from "../../engine/large-module.js";
import type { Session } from "../../engine/index.js";
import type { Stores } from "../../state/stores.js";

/** Bytes, as text or packed: some 50,000 triangles. Less is opened sooner than a worker starts. */
export const LARGE_SCENARIO = 1_500_000;

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** `bytes` are a scenario's file, unless they are `packed`. */
export async function buildInWorker({ notices }: Stores, bytes: Uint8Array, packed: boolean): Promise<Session> {
  let busy = true;
  notices.tell({ text: "Building the level…", holds: () => busy });
  try {
    const [built, { Handover }] = await Promise.all([runJob("prebuild", [bytes, packed]), loadTools()]);
    const handover = new Handover(built.packed);
    await nextTask();
    handover.unpack();
    await nextTask();
    handover.readTree(built.tree);
    await nextTask();
    const session = handover.open();
    await nextTask();
    return session;
  } finally {
    busy = false;
  }
}
