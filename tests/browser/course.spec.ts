import type { Locator } from "@playwright/test";
import { PAGES } from "../../scripts/course/source.mjs";
import type { SweepLabElement } from "../../www/sweep-lab.js";
import { expect, type Playground, test } from "./harness.js";

const open = (lab: Playground, name: string) => lab.page.goto(`${lab.address}course/${name}.html`);
const stateOf = (figure: Locator, setting: string) =>
  figure.evaluate(
    (element: SweepLabElement, name) => ({ tick: element.tick, paused: element.paused, value: element.getParam(name) }),
    setting,
  );

async function follow(lab: Playground, name: string): Promise<void> {
  const link = lab.page.getByRole("link", { name, exact: true });
  await link.click();
  await lab.until(async () => (await link.getAttribute("aria-current")) === "true");
}

// The narrowest phone, which is also the quickest to draw.
test.use({ viewport: { width: 360, height: 700 }, contextOptions: { reducedMotion: "reduce" } });

for (const name of PAGES) {
  test(`${name}: every figure loads, moves nothing, and fits a phone`, async ({ lab, page }) => {
    const layout = () =>
      page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
    await page.route("**/sweep-lab.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }), {
      times: 1,
    });
    await open(lab, name);
    const before = await layout();
    await page.reload();
    await lab.ready();
    // Sliders are fetched on demand, and one that names no setting shows an alert.
    const sliders = await page.locator("sweep-lab[sliders]").count();
    await lab.until(async () => {
      await page.evaluate(() =>
        [...document.querySelectorAll("sweep-lab[sliders]")]
          .find((each) => !each.shadowRoot!.querySelector(".sliders"))
          ?.scrollIntoView(),
      );
      return (await page.locator(".sliders").count()) === sliders;
    });
    await expect(page.locator("sweep-lab").getByRole("alert")).toHaveCount(0);
    expect(await layout()).toEqual([360, before[1]]);
  });
}

test("a link in the prose seeks, highlights and sets, whatever came before", async ({ lab, page }) => {
  await open(lab, "stepping");
  const stairs = page.locator("#stairs");
  await follow(lab, "Raise the limit");
  expect(await stateOf(stairs, "max_step_height")).toMatchObject({ paused: false, value: 65 });
  await follow(lab, "46 cm");
  expect(await stateOf(stairs, "max_step_height")).toEqual({ tick: 93, paused: true, value: 45 });
  await follow(lab, "Down");
  await lab.until(async () => (await lab.labels()).includes("Down sweep of 49.80 cm"));
  expect(new URL(page.url()).hash).toBe("");
});

test("the probe follows a link and a drag", async ({ lab, page }) => {
  await open(lab, "sweeps");
  const wall = page.locator("#wall");
  const says = (text: string) => lab.until(() => wall.locator(".sentence").getByText(text).isVisible());
  await follow(lab, "a clear path");
  await says("clear");
  // The target is now a little left of the middle, and above it.
  const { x, y, width, height } = (await wall.boundingBox())!;
  await page.mouse.move(x + width * 0.39, y + height * 0.39);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.9, y + height * 0.45);
  await page.mouse.up();
  await says("hits a 90° face");
});

test("a fix switch cures its bug, and brings it back", async ({ lab, page }) => {
  await open(lab, "gallery");
  const figure = page.locator("#stopped");
  const toggle = figure.getByRole("switch", { name: "Apply the fix" });
  const heightAtEnd = () =>
    figure.evaluate((element: SweepLabElement) => {
      element.seek(100);
      return Math.round(element.frames()[0]!.position[2]);
    });
  await figure.scrollIntoViewIfNeeded();
  await lab.until(() => toggle.isVisible());
  expect(await heightAtEnd()).toBe(90);
  for (const height of [125, 90]) {
    await toggle.click();
    await lab.draw();
    expect(await heightAtEnd()).toBe(height);
  }
});

test("a question is judged by running its figure", async ({ lab, page }) => {
  await page.goto(`${lab.address}course/velocity.html#questions`);
  const question = page.locator(".question").nth(1);
  await question.getByRole("button", { name: "Less far" }).click();
  await lab.until(async () => (await lab.wait(0.5), question.locator(".why").isVisible()));
  await expect(question.getByRole("status").last()).toHaveText(/^No: further\. It was [\d.]+, and is now [\d.]+ cm\.$/);
});
