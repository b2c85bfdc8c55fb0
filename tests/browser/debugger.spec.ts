// The timeline, Why and What if.
import { readFileSync } from "node:fs";
import { expect, stepScenario, test, WALKING } from "./harness.js";
import { sweeplab } from "./native.js";

const BLOCKED = "Blocked: the step is 47.0 cm high and MaxStepHeight is 45.";
const tooHigh = { ...stepScenario(47, WALKING), expect: [{ at: 2, z: [137, 138] }] };

test("the timeline jumps to marks, pauses on them, scrubs and loops", async ({ lab, page }) => {
  await lab.open();
  await lab.load({
    ...stepScenario(40, {
      inputs: [
        { at: 0, move: [1, 0, 0] },
        { at: 1, jump: true },
      ],
    }),
    duration: 4,
    presentation: { tick: 0 },
  });
  await lab.click("tab", "Why");
  await lab.click("button", "Plots");
  await lab.until(async () => (await lab.wait(0.3), page.evaluate(() => window.waitingFrames() === 0)));
  await lab.click("button", "Next step-up");
  await expect(page.locator(".headline")).toContainText("Accepted: the step is 40.0 cm high");

  await lab.click("button", "Landing");
  await lab.click("switch", "Pause when this happens");
  await page.keyboard.press("p");
  await lab.wait(3);
  // It takes off in tick 61, and 2 × 420 / 980 s later is 51.4 ticks on.
  expect((await lab.frame()).tick).toBe(112);
  await expect(page.locator(".headline")).toContainText("Landed.");
  await expect(page.locator(".gutter")).toContainText("600 cm/s");
  await lab.click("switch", "Pause when this happens");

  const { x, y, width } = (await page.locator(".strip").boundingBox())!;
  const drag = async (from: number, to: number) => {
    await page.mouse.move(x + from * width, y + 8);
    await page.mouse.down();
    await page.mouse.move(x + to * width, y + 8);
    await page.mouse.up();
    await lab.draw();
  };
  await drag(0.1, 0.75);
  expect((await lab.frame()).tick).toBe(180);
  await page.keyboard.down("Shift");
  await drag(0.25, 0.5);
  await page.keyboard.up("Shift");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("4×");
  await lab.click("button", "Play");
  await lab.wait(1.1);
  expect((await lab.frame()).tick).toBeGreaterThanOrEqual(60);
  expect((await lab.frame()).tick).toBeLessThan(120);
});

test("taking control in the past branches, and undo brings the future back", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await lab.hold("w", 2);
  await page.keyboard.press("p");
  const future = await lab.frame();
  await lab.seek(30);
  await lab.hold("d", 1);
  expect((await lab.frame()).position[1]).toBeGreaterThan(300);
  await lab.click("button", "Undo");
  await lab.seek(future.tick);
  expect(await lab.frame()).toEqual(future);
  await page.keyboard.press("Control+Shift+z");
  expect((await lab.frame()).position[1]).toBeGreaterThan(300);
});

test("Why says what the command line says, and walks a tick sweep by sweep", async ({ lab, page }) => {
  await lab.open();
  await lab.load(tooHigh);
  await lab.seek(40);
  await lab.click("tab", "Why");
  const native = JSON.parse(sweeplab(["explain", "-", "--tick", "40", "--json"], JSON.stringify(tooHigh)));
  await expect(page.locator(".headline > p").first()).toHaveText(native.headline);
  const lines = () => page.locator(".tree .line > code, .leaf > button").allTextContents();
  const calls: { text: string; folded?: boolean }[] = native.calls;
  const closed = page.locator(".tree [aria-expanded=false]");
  while ((await closed.count()) > 0)
    await closed
      .first()
      .click()
      .then(() => lab.draw());
  expect(await lines()).toEqual(calls.filter(({ folded }) => !folded).map(({ text }) => text));
  await lab.click("switch", "Every call");
  expect(await lines()).toEqual(calls.map(({ text }) => text));
  await lab.click("switch", "Every call");
  const causes = page.getByRole("table", { name: "Changes by cause" });
  await expect(causes.getByRole("row", { name: "Input" })).toContainText("34.13, 0, 0");
  await expect(causes.getByRole("row", { name: "A hit" })).toContainText("-34.13, 0, 0");

  const before = await lab.picture();
  await page.getByRole("button", { name: /^Up sweep/ }).hover();
  await lab.draw();
  expect(await lab.labels()).toContain("Up sweep of 42.85 cm: clear.");
  expect(await lab.picture()).not.toBe(before);
  await page.mouse.move(300, 200);

  for (let press = 0; press < 4; press++) await page.keyboard.press("ArrowRight");
  await lab.draw();
  expect(await lab.labels()).toContain("Down sweep");
  const hit = page.getByRole("table", { name: "Hit" });
  await expect(hit.getByRole("row")).toHaveCount(12);
  await expect(hit.getByRole("row", { name: "ImpactPoint" })).toContainText("200.00, 0.00, 47.00");
  await expect(page.getByRole("link", { name: "Lesson: stepping" }).first()).toHaveAttribute(
    "href",
    `${lab.address}course/stepping.html`,
  );
  await lab.click("button", "MaxStepHeight");
  await expect(page.getByRole("spinbutton", { name: "MaxStepHeight" })).toHaveValue("45");
});

test("Why shows each peer's moves, and the replayed ones", async ({ lab, page }) => {
  await lab.open();
  await lab.load({
    ...JSON.parse(readFileSync("scenarios/server-knockback.json", "utf8")),
    presentation: { tick: 200 },
  });
  await lab.click("tab", "Why");
  await lab.click("button", "Correction");
  await lab.click("button", "Previous correction");
  await expect(page.locator(".headline")).toContainText("Corrected in place: it was 0.0 cm from the server");
  await expect(page.locator(".tree")).toContainText("formerly ClientAdjustPosition");
  await expect(page.getByText(/^Replay of \d+$/)).toBeVisible();
  await page.getByRole("combobox", { name: "View" }).selectOption("Server");
  await lab.draw();
  await expect(page.locator(".side")).toContainText("the tolerance is");
});

test("a setting dragged while paused changes the past, and the old path stays as a ghost", async ({ lab, page }) => {
  await lab.open();
  await lab.load(tooHigh);
  await lab.seek(60);
  const blocked = await lab.frame();
  await lab.click("tab", "Settings");
  for (const height of ["46", "50"]) await page.getByRole("slider", { name: "MaxStepHeight" }).fill(height);
  const card = page.getByRole("group", { name: "What if" });
  await lab.until(async () => (await card.textContent())!.includes(BLOCKED));
  await expect(card).toContainText("MaxStepHeight is 50, not 45");
  await expect(card).toContainText("Accepted: the step is 47.0 cm high and MaxStepHeight is 50.");
  expect(await lab.frame()).toMatchObject({ tick: 60, position: [expect.anything(), 0, expect.closeTo(137.15, 0)] });
  expect(await lab.labels()).toMatch(/Before · \d+ cm/);
  await lab.click("button", "Revert");
  expect(await lab.frame()).toEqual(blocked);
});

test("What if overlays other clocks, switches a mechanism off and solves an expectation", async ({ lab, page }) => {
  await lab.open();
  await lab.load(tooHigh);
  await lab.seek(20);
  await lab.click("tab", "What if");
  await lab.click("button", "240 Hz");
  await lab.until(async () => /240 Hz · \d/.test(await lab.labels()));
  await lab.click("button", "Find value");
  await lab.until(() => page.getByText("MaxStepHeight is raised from 45 to 47").isVisible());
  await lab.click("button", "Use it");
  await lab.until(() => page.getByText("Holds", { exact: true }).isVisible());
  await lab.click("button", "Keep");
  await lab.click("switch", "Step-up");
  await lab.until(() => page.getByRole("group", { name: "What if" }).getByText("Stepping up is off").isVisible());
});
