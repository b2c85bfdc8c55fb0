// Fails on an upward import or a cycle. Usage: node scripts/layers/check.mjs [rust | www]
import { readdirSync, readFileSync } from "node:fs";
import { checkRust } from "./rust.mjs";
import { checkWww } from "./www.mjs";

/** The text of each file with this ending, by its path within the folder. */
function sources(folder, ending) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(ending));
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll("\\", "/"), readFileSync(`${folder}/${path}`, "utf8")]),
  );
}

const CHECKS = { rust: () => checkRust(sources("src", ".rs")), www: () => checkWww(sources("www", ".ts")) };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
if (!names.every((name) => Object.hasOwn(CHECKS, name))) {
  console.error("Usage: npm run layers [rust | www]");
  process.exit(2);
}
const faults = names.flatMap((name) => CHECKS[name]());
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
