// Fetches and starts a wasm module. It has no DOM, so workers and Node can use it too.

type Init = (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>;

async function compile(url: URL): Promise<WebAssembly.Module> {
  // Node cannot fetch a file. A plain import of node:fs would trip the bundlers of our users.
  const fs = url.protocol === "file:" ? globalThis.process?.getBuiltinModule("node:fs") : undefined;
  if (fs) return WebAssembly.compile(fs.readFileSync(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not fetch ${url.href}: status ${response.status}.`);
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** A function that starts a module, once. A failed attempt may be repeated. */
export function starter(url: URL, init: Init): () => Promise<WebAssembly.Module> {
  let started: Promise<WebAssembly.Module> | undefined;
  return () =>
    (started ??= compile(url)
      .then(async (module) => {
        await init({ module_or_path: module });
        return module;
      })
      .catch((error: unknown) => {
        started = undefined;
        throw error;
      }));
}
