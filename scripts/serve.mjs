// Serves dist/ on loopback, and builds it again whenever a source changes. `./build.sh serve` runs this after the
// first build, and passes the second at which that began.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "chokidar";
import { preview } from "vite";

const SOURCES = ["src", "www", "course", "scenarios", "Cargo.toml", "Cargo.lock"];

/** Milliseconds to wait for the rest of a save that writes several files. */
const SETTLE_TIME = 100;

let stale = false;
let building = false;

async function rebuild() {
  stale = true;
  if (building) return;
  building = true;
  while (stale) {
    await sleep(SETTLE_TIME);
    stale = false;
    console.log("Building again.");
    const began = performance.now();
    const [status] = await once(spawn("bash", ["build.sh", "dev"], { stdio: "inherit" }), "exit");
    const seconds = ((performance.now() - began) / 1000).toFixed(1);
    console.log(
      status === 0 ? `Built in ${seconds} s. Reload the page.` : "The build failed. Save a fix to try again.",
    );
  }
  building = false;
}

const firstBuildBegan = Number(process.argv[2]) * 1000;
const watcher = watch(SOURCES, { alwaysStat: true });
// The first scan reports every file, which finds those that were saved during the first build.
watcher.on("add", (_path, { mtimeMs }) => mtimeMs >= firstBuildBegan + 1000 && rebuild());
await once(watcher, "ready");
watcher.on("all", rebuild);

const server = await preview({ preview: { host: "127.0.0.1" } });
server.printUrls();
console.log(`Watching ${SOURCES.join(", ")}.`);
