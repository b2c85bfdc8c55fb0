import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };
import { compactTemplates } from "./scripts/compact-templates.mjs";

/** What the element shares with core.js, and what it has no use for. */
const LOADER = /engine\/(start|large-module)|preload-helper/;
const ENTRY_OR_CORE = /www\/[\w-]+\.ts|www\/world\/|engine\/(core|draft|json|meshes)|wasm\/core/;

// The second build, `--mode standalone`, is the element in one file with its wasm, for exported pages.
export default defineConfig(({ command, mode }) => ({
  root: "www",
  base: "./",
  appType: "mpa",
  logLevel: command === "build" ? "warn" : "info",
  define: {
    BUILD_BASE_URL: JSON.stringify(process.env.SWEEPLAB_BASE_URL ?? ""),
    BUILD_VERSION: JSON.stringify(manifest.version),
    BUILD_STANDALONE: String(mode === "standalone"),
  },
  // Only Lit's templates are used, and its main entry would bring its element class along.
  resolve: { alias: [{ find: /^lit$/, replacement: "lit/html.js" }] },
  plugins: [
    {
      name: "compact-templates",
      enforce: "pre",
      apply: "build",
      transform: { filter: { id: /\/www\/.*\.ts$/ }, handler: compactTemplates },
    },
  ],
  worker: { format: "es" },
  // Not library mode, which would inline the wasm as base64 into each entry.
  build: {
    outDir: "../dist",
    target: "es2022",
    modulePreload: false,
    // scripts/size.mjs measures and limits sizes.
    chunkSizeWarningLimit: Infinity,
    reportCompressedSize: false,
    ...(mode === "standalone"
      ? {
          emptyOutDir: false,
          copyPublicDir: false,
          assetsInlineLimit: Infinity,
          rolldownOptions: {
            input: "www/sweep-lab.ts",
            output: { entryFileNames: "standalone.js", codeSplitting: false },
          },
        }
      : {
          emptyOutDir: true,
          assetsInlineLimit: 0,
          manifest: "manifest.json",
          rolldownOptions: {
            input: { "sweep-lab": "www/sweep-lab.ts", core: "www/core.ts", embed: "www/embed.ts" },
            // Chunks must not import an entry, which a page may have loaded with a query.
            preserveEntrySignatures: "strict",
            output: {
              entryFileNames: "[name].js",
              // All that a figure needs for its first frame is one file, which gzips smaller than many.
              codeSplitting: {
                groups: [
                  { name: "loader", test: LOADER, priority: 1 },
                  { name: "element", tags: ["$initial"], test: (id: string) => !ENTRY_OR_CORE.test(id) },
                ],
              },
            },
          },
        }),
  },
}));
