import { decodeFile, loadEngine } from "../../engine/index.js";
import type { Source } from "../../engine/session.js";

export async function fetchScenario(url: string): Promise<Source> {
  const [response] = await Promise.all([fetch(url), loadEngine()]);
  if (!response.ok) throw new Error(`the server answered ${response.status}.`);
  return { text: decodeFile(new Uint8Array(await response.arrayBuffer())) };
}
