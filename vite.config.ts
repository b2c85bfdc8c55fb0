import { defineConfig } from "vite";

// Not library mode, which would inline the wasm as base64 into each entry.
export default defineConfig({
  root: "www",
  base: "./",
  appType: "mpa",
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
