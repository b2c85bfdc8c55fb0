// Opens a session in whichever module suits it.
import { loadEngine, Session } from "./index.js";
import { loadedTools, loadTools } from "./large-module.js";

/** A whole run, with its steps to undo: a short head, and the parts that it names. */
export interface StoredRun {
  head: string;
  parts: Map<string, Uint8Array>;
}

/** `packed` is a scenario from a worker. */
export type Source = { text: string } | { link: string } | { packed: Uint8Array } | StoredRun;

/** Gives nothing if it takes the large module. */
function openIn(module: typeof Session, source: Source): Session | undefined {
  if ("text" in source) return module.fromText(source.text);
  if ("link" in source) return module.fromLink(source.link);
  return "packed" in source
    ? loadedTools()?.Session.fromPacked(source.packed)
    : module.fromStored(source.head, source.parts);
}

/** Rejects with the core's message if the source is not acceptable. */
export async function openSession(source: Source): Promise<Session> {
  await loadEngine();
  const session = openIn(loadedTools()?.Session ?? Session, source);
  if (session) return session;
  // An exported page's scenario is baked already, so that build leaves the tools out.
  if (BUILD_STANDALONE) throw new Error("an exported page can’t run a script or bake a navigation mesh.");
  return openIn((await loadTools()).Session, source)!;
}
