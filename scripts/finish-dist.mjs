// Writes the type declarations of the two public entries into dist/, and takes the build manifest out of it.
import { execSync } from "node:child_process";
import { copyFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";

execSync("tsc --noEmit false --noCheck --declaration --emitDeclarationOnly --rootDir . --outDir build/types", {
  stdio: "inherit",
});
copyFileSync("build/wasm/core.d.ts", "dist/wasm-types.d.ts");
for (const entry of ["core", "sweep-lab"]) {
  const text = readFileSync(`build/types/www/${entry}.d.ts`, "utf8");
  writeFileSync(`dist/${entry}.d.ts`, text.replaceAll(/\.\.\/build\/wasm\/\w+\.js/g, "./wasm-types.js"));
}
renameSync("dist/manifest.json", "build/manifest.json");
