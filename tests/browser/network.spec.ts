import type { Frame } from "../../www/sweep-lab.js";
import { expect, stepScenario, test } from "./harness.js";

const gap = (a: Frame, b: Frame) => Math.hypot(...a.position.map((value, axis) => value - b.position[axis]!));

test("both characters can be driven, and the standalone run is kept", async ({ lab }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await lab.hold("w", 0.3);
  const standalone = await lab.frames();
  await lab.click("switch", "Two-client lag");
  expect(await lab.frames()).toHaveLength(6);
  expect(await lab.labels()).toMatch(/Autonomous proxy.*Authority.*Simulated proxy/);

  await lab.hold("s", 0.6);
  expect((await lab.frames())[0]!.velocity[0]).toBeLessThan(-300);
  await lab.hold("ArrowDown", 0.8);
  expect((await lab.frames())[1]!.velocity[0]).toBeLessThan(-300);
  await lab.wait(1.5);
  const resting = (await lab.frames())[1]!;
  expect(resting.velocity).toEqual([0, 0, 0]);
  await lab.wait(4);
  expect(gap((await lab.frames())[1]!, resting), "left alone, B goes back to its script").toBeGreaterThan(50);

  await lab.click("switch", "Two-client lag");
  expect(await lab.frames()).toEqual(standalone);
});

test("a shove causes a correction, and link conditions are recorded", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await lab.click("switch", "Two-client lag");
  await lab.wait(0.5);
  await page.locator(".heading").getByRole("button", { name: /Shove/ }).click();
  await lab.wait(1);
  expect((await lab.frames())[2]!.corrections).toBeGreaterThan(0);
  expect(await lab.labels()).toContain("Corrected by");

  await lab.click("tab", "Network");
  await page
    .getByRole("slider", { name: /latency/ })
    .first()
    .fill("333");
  await lab.wait(0.2);
  await expect(page.locator(".heading").first()).toContainText("333 ms");
  await lab.click("tab", "Open");
  expect(await lab.save()).toMatch(/"latency_ms": ?333/);
});
