// Takes docs/screenshot.png from the built site: the tour, a moment after its first tall step-up. Run it after ./build.sh.
import { chromium } from "@playwright/test";
import { preview } from "vite";

/** Centimetres gained in one tick that mark a step-up. */
const RISE = 8;
/** Ticks to play on for, so that the character has walked clear of the ghosts. */
const AFTER = 22;

const server = await preview({ preview: { host: "127.0.0.1", port: 0 }, logLevel: "silent" });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
});
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.25 });
  await page.addInitScript(() => {
    let [waiting, now] = [[], 0];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.runFrame = (milliseconds) => {
      const due = waiting;
      [waiting, now] = [[], now + milliseconds];
      for (const callback of due) callback(now);
    };
  });
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(
    () => {
      window.runFrame(0);
      return document.querySelector("sweep-lab").shadowRoot?.querySelector("[role=tablist]");
    },
    undefined,
    { polling: 500, timeout: 120_000 },
  );
  await page.evaluate(
    ([rise, after]) => {
      const lab = document.querySelector("sweep-lab");
      const heightAt = (tick) => (lab.seek(tick), lab.frames()[0].position[2]);
      let tick = 1;
      while (heightAt(tick) - heightAt(tick + 1) > -rise)
        if (++tick > 3600) throw new Error("The tour climbs nothing.");
      lab.seek(Math.max(tick - 30, 0));
      while (lab.frames()[0].tick < tick + after) window.runFrame(1000 / 30);
    },
    [RISE, AFTER],
  );
  await page.screenshot({ path: "docs/screenshot.png", timeout: 120_000 });
} finally {
  await browser.close();
  await server.close();
}
