// Runs one function of the tools module, away from the page's thread.
import * as tools from "../../build/wasm/tools.js";

export interface JobRequest {
  module: WebAssembly.Module;
  name: keyof typeof tools;
  args: unknown[];
}

export type JobMessage = { progress: unknown } | { result: unknown } | { error: string };

const send = (message: JobMessage, transfer: Transferable[] = []): void => postMessage(message, { transfer });

/** A result's byte arrays may be a whole level, so they are handed over and not copied. */
const buffersOf = (result: unknown): Transferable[] =>
  Object.values(result?.constructor === Object ? result : {}).flatMap((value) =>
    value instanceof Uint8Array ? [value.buffer] : [],
  );

addEventListener("message", async ({ data: { module, name, args } }: MessageEvent<JobRequest>) => {
  try {
    await tools.default({ module_or_path: module });
    const report = (...values: unknown[]): void => send({ progress: values.length > 1 ? values : values[0] });
    const result = (tools[name] as (...all: unknown[]) => unknown)(...args, report);
    send({ result }, buffersOf(result));
  } catch (error) {
    send({ error: error instanceof Error ? error.message : String(error) });
  }
});
