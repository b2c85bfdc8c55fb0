// Times `./build.sh serve` from empty caches, and then a one-line Rust edit, at an earlier commit and at HEAD.
// Usage: node benches/first-run.mjs COMMIT
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { printTable } from "./report.mjs";

/** A sentence in the element's wasm, and what the edit turns it into. */
const SENTENCE = "The replay matches the sender's";
const EDITED = "This edited replay matches the sender's";

/** Milliseconds between looks at the server. */
const POLL_INTERVAL = 200;

const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8" }).trim();

/** The environment with every cache moved into an empty folder. Cargo's configuration stays, since it may name a mirror. */
function withEmptyCaches(folder) {
  const config = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "config.toml");
  if (existsSync(config)) cpSync(config, join(folder, "cargo/config.toml"));
  return {
    ...process.env,
    SWEEPLAB_TOOLS: join(folder, "tools"),
    CARGO_HOME: join(folder, "cargo"),
    CARGO_TARGET_DIR: undefined,
    CONDA_PKGS_DIRS: join(folder, "conda"),
    npm_config_cache: join(folder, "npm"),
  };
}

/** One run of `./build.sh serve`, in a process group of its own. */
class Server {
  #child;
  #output = "";

  constructor(cwd, env) {
    this.#child = spawn("./build.sh", ["serve"], { cwd, env, detached: true, stdio: ["ignore", "pipe", 2] });
    this.#child.stdout.on("data", (text) => {
      this.#output += text;
      process.stderr.write(text);
    });
  }

  get #running() {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  /** Waits until the file that `pathOf` names is served with `text` in it, at the address that the server printed. */
  async serves(pathOf, text) {
    for (; this.#running; await sleep(POLL_INTERVAL)) {
      const output = stripVTControlCharacters(this.#output);
      if (output.includes("The build failed")) break;
      const address = output.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
      if (!address) continue;
      try {
        const response = await fetch(address + pathOf());
        if (response.ok && Buffer.from(await response.arrayBuffer()).includes(text)) return;
      } catch {
        // dist/ is being written again.
      }
    }
    throw new Error("./build.sh serve failed.");
  }

  async stop() {
    if (!this.#running) return;
    process.kill(-this.#child.pid);
    await once(this.#child, "exit");
  }
}

async function secondsFor(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

let server;
process.on("SIGINT", () => server?.stop());

async function measure(commit) {
  const folder = mkdtempSync(join(tmpdir(), "sweeplab-first-run-"));
  try {
    const checkout = join(folder, "checkout");
    git(".", "clone", "--quiet", "--no-checkout", git(".", "rev-parse", "--show-toplevel"), checkout);
    git(checkout, "checkout", "--quiet", "--detach", commit);
    const files = git(checkout, "grep", "-lF", SENTENCE, "src").split("\n");
    const source = join(
      checkout,
      files.find((file) => !file.includes("tests")),
    );
    const env = withEmptyCaches(folder);
    const wasm = () =>
      `assets/${readdirSync(join(checkout, "dist/assets")).find((name) => name.startsWith("sweeplab_bg"))}`;

    const firstRun = await secondsFor(() => {
      server = new Server(checkout, env);
      return server.serves(() => "index.html", "<sweep-lab");
    });
    await server.serves(wasm, SENTENCE);
    const edit = await secondsFor(async () => {
      writeFileSync(source, readFileSync(source, "utf8").replace(SENTENCE, EDITED));
      // A server that does not watch has to be started again.
      if (!existsSync(join(checkout, "scripts/serve.mjs"))) {
        await server.stop();
        server = new Server(checkout, env);
      }
      await server.serves(wasm, EDITED);
    });
    return { firstRun, edit };
  } finally {
    await server?.stop();
    rmSync(folder, { recursive: true, maxRetries: 5 });
  }
}

if (process.argv.length !== 3) {
  console.error("Usage: node benches/first-run.mjs COMMIT");
  process.exit(2);
}
const commits = [process.argv[2], "HEAD"].map((name) =>
  git(".", "rev-parse", "--verify", "--short", `${name}^{commit}`),
);
const [before, after] = [await measure(commits[0]), await measure(commits[1])];
const row = (name, key) => [
  name,
  before[key].toFixed(0),
  after[key].toFixed(0),
  `${(after[key] / before[key]).toFixed(2)}x`,
];
printTable(
  ["Seconds", ...commits, "Ratio"],
  [row("From empty caches to the page", "firstRun"), row("From a one-line Rust edit to the served wasm", "edit")],
);
