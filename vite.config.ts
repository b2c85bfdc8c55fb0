import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };

// Not library mode, which would inline the wasm as base64 into each entry.
export default defineConfig({
  root: "www",
  base: "./",
  appType: "mpa",
  define: {
    BUILD_BASE_URL: JSON.stringify(process.env.SWEEPLAB_BASE_URL ?? ""),
    BUILD_VERSION: JSON.stringify(manifest.version),
    BUILD_STANDALONE: "false",
  },
  worker: { format: "es" },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    modulePreload: false,
    manifest: "manifest.json",
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      input: { "sweep-lab": "www/sweep-lab.ts", core: "www/core.ts" },
      preserveEntrySignatures: "allow-extension",
      output: { entryFileNames: "[name].js" },
    },
  },
});
