// Long work, done by the tools module in a worker of its own. Ending the worker cancels it at once.
import { startTools, type Tools } from "./large-module.js";
import type { JobMessage, JobRequest } from "./worker.js";

type Result<Name extends keyof Tools> = Tools[Name] extends (...args: never[]) => infer R ? R : never;

/** Calls an export of the tools module. It is given one more argument than `args`: a function that reports progress. */
export async function runJob<Name extends keyof Tools, Progress = never>(
  name: Name,
  args: unknown[],
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (progress: Progress) => void } = {},
): Promise<Result<Name>> {
  const module = await startTools();
  signal?.throwIfAborted();
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { once: true });
      worker.addEventListener("error", () =>
        reject(new Error("the worker could not be started. Check the connection, then try again.")),
      );
      worker.addEventListener("message", ({ data }: MessageEvent<JobMessage>) => {
        if ("progress" in data) onProgress?.(data.progress as Progress);
        else if ("result" in data) resolve(data.result as Result<Name>);
        else reject(new Error(data.error));
      });
      worker.postMessage({ module, name, args } satisfies JobRequest, []);
    });
  } finally {
    worker.terminate();
  }
}
