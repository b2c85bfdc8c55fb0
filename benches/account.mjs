// Asks the playground what decided the first ten seconds of the tour, and times the answer.
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { refuseDevelopmentBuild } from "../scripts/development.mjs";
import { median } from "./report.mjs";

refuseDevelopmentBuild();

const RUNS = 5;

const server = await preview({ preview: { host: "127.0.0.1", port: 0 }, logLevel: "silent" });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
const page = await browser.newPage();
// Filling pixels in software would take the worker's core.
await page.addInitScript(() => (WebGL2RenderingContext.prototype.drawElementsInstanced = () => undefined));
await page.goto(server.resolvedUrls.local[0]);
await page.getByRole("button", { name: "Explain a moment" }).click();
await page.evaluate(() => document.querySelector("sweep-lab").seek(0));
await page.getByRole("button", { name: "A stretch" }).click();
await page.getByText("What happened").waitFor();

/** Milliseconds from a change of the stretch's end until its account is on show. */
const ask = (field, tick) =>
  new Promise((resolve) => {
    const [account, began] = [field.getRootNode().querySelector(".account"), performance.now()];
    new MutationObserver(() => account.ariaBusy === "false" && resolve(performance.now() - began)).observe(account, {
      attributeFilter: ["aria-busy"],
    });
    field.value = tick;
    field.dispatchEvent(new Event("change"));
  });

const times = [];
for (let run = 1; run <= RUNS; run++)
  // oxlint-disable-next-line no-await-in-loop -- One question at a time.
  times.push(await page.getByRole("spinbutton", { name: "Last tick" }).evaluate(ask, 600 + run));
await browser.close();
await server.close();
console.log(
  `An account of ten seconds: median ${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`,
);
