// Drops a level of half a million triangles on the built page, as OBJ and as a scenario, and reports the longest tasks of its main thread.
// Usage, after ./build.sh: node benches/import.mjs [triangles]
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { refuseDevelopmentBuild } from "../scripts/development.mjs";
import { terrain } from "./workloads.mjs";

refuseDevelopmentBuild();

const triangles = Number(process.argv[2] ?? 500_000);

/** Milliseconds for work that follows an action, such as the first picture. */
const SETTLING = 3000;

/** Rolling ground as OBJ text, made in the page. */
function makeLevel(count) {
  const side = Math.ceil(Math.sqrt(count / 2)) + 1,
    lines = [];
  for (let z = 0; z < side; z++)
    for (let x = 0; x < side; x++) lines.push(`v ${x / 2} ${(Math.sin(x / 9) * Math.cos(z / 7)).toFixed(5)} ${z / 2}`);
  for (let z = 1; z < side; z++)
    for (let at = z * side + 1; at < (z + 1) * side; at++)
      lines.push(`f ${at - side} ${at} ${at + 1} ${at + 1 - side}`);
  window.level = new File([lines.join("\n")], "hills.obj");
  // Filling pixels in software would hide everything else, so only that is skipped.
  WebGL2RenderingContext.prototype.drawElementsInstanced = () => undefined;
}

const server = await preview({ preview: { host: "127.0.0.1", port: 0 }, logLevel: "silent" });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
});
try {
  const page = await browser.newPage({ viewport: { width: 960, height: 600 } });
  page.setDefaultTimeout(300_000);
  await page.goto(server.resolvedUrls.local[0]);
  await page.evaluate(() => document.querySelector("sweep-lab").ready);
  await page.evaluate(makeLevel, triangles);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const measure = async (title, action) => {
    await browser.startTracing(page, { categories: ["toplevel"] });
    await action();
    await page.waitForTimeout(SETTLING);
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    // Processor time, which other work on the machine does not lengthen.
    const tasksOf = (thread, clock = "tdur") => {
      const ids = new Set(
        traceEvents
          .filter(({ name, args }) => name === "thread_name" && args.name.includes(thread))
          .map(({ tid }) => tid),
      );
      return traceEvents
        .filter(({ tid, name, tdur }) => ids.has(tid) && name.endsWith("RunTask") && tdur)
        .map((task) => task[clock] / 1000);
    };
    const longest = tasksOf("CrRendererMain")
      .toSorted((a, b) => b - a)
      .slice(0, 4)
      .map(Math.round);
    const worker = tasksOf("DedicatedWorker").reduce((sum, each) => sum + each, 0);
    const elapsed = Math.round(Math.max(...tasksOf("CrRendererMain", "dur")));
    console.log(
      `${title}: longest tasks ${longest.join(", ")} ms (${elapsed} elapsed); worker ${Math.round(worker)} ms`,
    );
  };
  const drop = () =>
    page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(window.level);
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
  await measure("Reading", async () => {
    await drop();
    await page.getByText("1 shape,").waitFor();
  });
  await measure("Opening, and saving a draft", async () => {
    await button("Import").click();
    await page.waitForFunction(() => history.state?.draft, undefined, { polling: 100 });
  });
  await measure("Reset", () => button("Reset").click());

  await page.goto(server.resolvedUrls.local[0] + "?fresh");
  await page.evaluate(makeLevel, 0);
  const scenario = JSON.stringify(terrain("hills", Math.round(Math.sqrt(triangles / 2))));
  await page.evaluate((text) => void (window.level = new File([text], "hills.json")), scenario);
  await measure("Opening a scenario file, and saving a draft", async () => {
    await drop();
    await page.waitForFunction(() => history.state?.draft, undefined, { polling: 100 });
  });
} finally {
  await browser.close();
  await server.close();
}
