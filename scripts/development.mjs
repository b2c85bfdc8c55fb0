// Tells a development build in dist/ from an optimised one.
import { existsSync } from "node:fs";

/** The file that scripts/wasm.sh leaves beside the development module. */
export const DEVELOPMENT_MARK = "DEVELOPMENT.txt";

/** Ends the program if dist/ holds a build whose size and speed mean nothing. */
export function refuseDevelopmentBuild() {
  if (!existsSync(new URL(`../dist/${DEVELOPMENT_MARK}`, import.meta.url))) return;
  console.error("dist/ holds a development build. Run ./build.sh first.");
  process.exit(1);
}
