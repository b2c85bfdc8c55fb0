// The Rust that reports events, as it was when the site was built. Each file is fetched by itself.
const ROOT = "../../../";
const FILES = import.meta.glob<string>(
  ["../../../src/{movement,net,script,sim}/**/*.rs", "!**/{params,trace,fault}/**"],
  { query: "?raw", import: "default" },
);

/** `file` is a path in the crate. Undefined if it is none of those. */
export const fetchSource = async (file: string): Promise<string | undefined> =>
  FILES[ROOT + file.replaceAll("\\", "/")]?.();
