import { expect, stepScenario, test, WALKING } from "./harness.js";

test("a tap shorter than a tick still jumps, even after a click on a switch", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await lab.click("switch", "Sweep hits");
  await page.keyboard.press("Space");
  await lab.wait(0.2);
  expect((await lab.frame()).mode).toBe("falling");
  await expect(page.getByRole("switch", { name: "Sweep hits" })).not.toBeChecked();
});

test("keys count by position, and not while typing", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await lab.click("tab", "Settings");
  await page.getByRole("searchbox").pressSequentially("walk speed");
  await lab.wait(0.3);
  expect((await lab.frame()).position).toEqual([0, 0, 90.15]);
  await page.evaluate(() => window.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyW", key: "z" })));
  await lab.wait(0.2);
  expect((await lab.frame()).velocity[0]).toBeGreaterThan(300);
});

test("dragging turns the view, and W follows it", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await page.mouse.move(200, 250);
  await page.mouse.down();
  await page.mouse.move(500, 250);
  await page.mouse.up();
  await lab.hold("w", 0.4);
  expect((await lab.frame()).velocity[1]).toBeCloseTo(600, 0);
});

test("a gamepad walks at half tilt, and jumps", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  const plug = (axes: number[], pressed: boolean) =>
    page.evaluate(
      (pad) => {
        navigator.getGamepads = () => [null, pad as unknown as Gamepad];
      },
      { axes, buttons: [{ pressed }] },
    );
  await plug([0.1, 0.05, 0, 0], false);
  await lab.wait(0.3);
  expect((await lab.frame()).position).toEqual([0, 0, 90.15]);
  await plug([0.575, 0, 0, 0], false);
  await lab.wait(0.6);
  expect((await lab.frame()).velocity[1]).toBeCloseTo(300, -1);
  await plug([0, 0, 0, 0], true);
  await lab.wait(0.2);
  expect((await lab.frame()).mode).toBe("falling");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true });

  test("the stick takes over from the tour, the button jumps, and the views stack", async ({ lab, page }) => {
    await lab.open();
    const stick = (await page.locator(".stick").boundingBox())!;
    const fingers = await page.context().newCDPSession(page);
    await fingers.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [{ x: stick.x + stick.width / 2, y: stick.y + stick.height - 2 }],
    });
    await lab.until(async () => (await page.locator(".stick").getAttribute("style")) !== null);
    await lab.wait(0.4);
    expect(Math.hypot(...(await lab.frame()).velocity)).toBeGreaterThan(400);
    await expect(page.getByRole("button", { name: "Resume tour" })).toBeVisible();
    await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.getByRole("button", { name: "Jump" }).tap();
    await lab.wait(0.2);
    expect((await lab.frame()).mode).toBe("falling");

    await lab.click("switch", "Two-client lag");
    const panes = await Promise.all((await page.locator(".pane").all()).map((pane) => pane.boundingBox()));
    expect(panes.map((pane) => [pane!.x, pane!.width])).toEqual([
      [0, 360],
      [0, 360],
      [0, 360],
    ]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});

test("a hidden tab neither runs nor catches up", async ({ lab, page }) => {
  await lab.open();
  await lab.wait(0.5);
  const setHidden = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  const { tick } = await lab.frame();
  await setHidden(true);
  await lab.wait(1);
  await setHidden(false);
  await page.evaluate(() => window.runFrames(1, 60_000));
  expect((await lab.frame()).tick).toBe(tick);
  await lab.wait(0.5);
  expect((await lab.frame()).tick).toBe(tick + 30);
});

for (const hertz of [60, 144]) {
  test(`at ${hertz} Hz the character moves in every frame of a 10 Hz run`, async ({ lab }) => {
    await lab.embed('<sweep-lab src="scenario.json" autoplay style="width: 700px"></sweep-lab>', {
      ...stepScenario(1, WALKING),
      tick_rate: 10,
    });
    await lab.ready();
    // A still camera, so that only the character can change the picture.
    await lab.click("button", "orbit");
    await lab.wait(0.3);
    const { tick } = await lab.frame();
    const pictures = new Set<string>();
    for (let frame = 0; frame < 5; frame++) pictures.add(await lab.picture(1000 / hertz));
    expect(pictures.size).toBe(5);
    expect((await lab.frame()).tick - tick).toBeLessThanOrEqual(1);
  });
}
