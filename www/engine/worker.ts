// Runs one function of the tools module, away from the page's thread.
import * as tools from "../../build/wasm/tools.js";

export interface JobRequest {
  module: WebAssembly.Module;
  name: keyof typeof tools;
  args: unknown[];
}

export type JobMessage = { progress: unknown } | { result: unknown } | { error: string };

const send = (message: JobMessage): void => postMessage(message, { transfer: [] });

addEventListener("message", async ({ data: { module, name, args } }: MessageEvent<JobRequest>) => {
  try {
    await tools.default({ module_or_path: module });
    const report = (...values: unknown[]): void => send({ progress: values.length > 1 ? values : values[0] });
    send({ result: (tools[name] as (...all: unknown[]) => unknown)(...args, report) });
  } catch (error) {
    send({ error: error instanceof Error ? error.message : String(error) });
  }
});
