// Writes the type declarations of the two public entries into dist/, takes the build manifest out of it, and copies
// the element to the versioned folder that snippets point at.
import { execSync } from "node:child_process";
import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { DEVELOPMENT_MARK } from "./development.mjs";

execSync("tsc --noEmit false --noCheck --declaration --emitDeclarationOnly --rootDir . --outDir build/types", {
  stdio: "inherit",
});
copyFileSync("build/wasm/core.d.ts", "dist/wasm-types.d.ts");
for (const entry of ["core", "sweep-lab"]) {
  const text = readFileSync(`build/types/www/${entry}.d.ts`, "utf8");
  writeFileSync(`dist/${entry}.d.ts`, text.replaceAll(/\.\/engine\/\w+\.js/g, "./wasm-types.js"));
}
mkdirSync("dist/world");
for (const file of readdirSync("build/types/www/world")) {
  const text = readFileSync(`build/types/www/world/${file}`, "utf8");
  writeFileSync(`dist/world/${file}`, text.replaceAll(/\.\/engine\/\w+\.js/g, "./wasm-types.js"));
}
renameSync("dist/manifest.json", "build/manifest.json");

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
for (const file of ["sweep-lab.js", "core.js", "embed.html", "embed.css", "embed.js", "assets"]) {
  cpSync(`dist/${file}`, `dist/v${version}/${file}`, { recursive: true });
}
// GitHub Pages would otherwise hide files whose names start with an underscore.
writeFileSync("dist/.nojekyll", "");
if (existsSync(`build/wasm/${DEVELOPMENT_MARK}`))
  copyFileSync(`build/wasm/${DEVELOPMENT_MARK}`, `dist/${DEVELOPMENT_MARK}`);
