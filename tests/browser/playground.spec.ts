import { expect, stepScenario, test, WALKING } from "./harness.js";

test.beforeEach(({ lab }) => lab.open());

test("the tour plays by itself, and a movement key takes over", async ({ lab, page }) => {
  const start = await lab.frame();
  await lab.wait(3);
  expect((await lab.frame()).position).not.toEqual(start.position);
  await expect(page.locator(".note")).not.toBeEmpty();
  await expect(page.getByText("to take over").first()).toBeVisible();

  await lab.hold("s", 0.2);
  await lab.wait(1.5);
  const stopped = await lab.frame();
  await lab.wait(1.5);
  expect((await lab.frame()).position).toEqual(stopped.position);
  await lab.click("button", "Resume tour");
  await lab.wait(2);
  expect((await lab.frame()).position).not.toEqual(stopped.position);
});

test("holding W climbs a step, and each overlay changes the picture", async ({ lab, page }) => {
  await lab.load(stepScenario(40));
  await lab.hold("w", 0.7);
  expect((await lab.frame()).position[2]).toBeCloseTo(130.15, 0);
  expect(await lab.labels()).toMatch(/1 up.*2 forward.*3 down/);

  await lab.click("button", "Pause");
  await lab.wait(3);
  let before = await lab.picture();
  expect(await lab.picture()).toBe(before);
  for (const name of ["Sweep hits", "Floor perching", "Step-up phases", "Two-client lag"]) {
    await lab.click("switch", name);
    const after = await lab.picture();
    expect(after === before, `${name} changes the picture`).toBe(false);
    before = after;
  }
  await expect(page.locator(".heading h2")).toHaveText([/Client/, "Server", /Client/]);
});

test("a step that is too high is explained, and a setting lets it be climbed", async ({ lab, page }) => {
  await lab.load(stepScenario(47));
  await page.keyboard.down("w");
  await lab.wait(1);
  await page.keyboard.press("p");
  await lab.click("tab", "Why");
  await expect(page.locator(".headline")).toContainText(/47.*45/);
  await expect(page.locator(".tree")).toContainText("StepUp");
  expect(await lab.labels()).toMatch(/47.*45/);

  await lab.click("tab", "Settings");
  await page.getByRole("searchbox").fill("maxstepheight");
  await lab.draw();
  const box = page.getByRole("spinbutton", { name: "MaxStepHeight" });
  await box.fill("-5");
  await box.press("Enter");
  await lab.draw();
  await expect(page.getByRole("alert")).toContainText("MaxStepHeight: must be");
  await expect(box).toHaveValue("45");
  await box.fill("50");
  await box.press("Enter");
  await lab.click("button", "Play");
  await lab.wait(0.5);
  expect((await lab.frame()).position[2]).toBeCloseTo(137.15, 0);
  await lab.click("button", "Reset MaxStepHeight to 45");
  await expect(box).toHaveValue("45");
});

test("pause, single tick, slow motion, scrubbing and reset", async ({ lab, page }) => {
  await lab.load(stepScenario(40));
  await lab.hold("w", 0.5);
  await lab.click("button", "Pause");
  const middle = await lab.frame();
  await lab.wait(0.5);
  await lab.click("button", "Next tick");
  expect((await lab.frame()).tick).toBe(middle.tick + 1);

  await page.getByRole("combobox", { name: "Speed" }).selectOption("0.25×");
  await lab.click("button", "Play");
  await lab.wait(1);
  expect(Math.abs((await lab.frame()).tick - (middle.tick + 1) - 15)).toBeLessThanOrEqual(1);

  await page.getByRole("slider", { name: "Tick" }).fill(String(middle.tick));
  expect(await lab.frame()).toEqual(middle);
  await lab.click("button", "Reset");
  expect(await lab.frame()).toMatchObject({ tick: 0, position: [0, 0, 90.15] });
});

test("each camera gives its own picture, and from the side D walks to the right", async ({ lab }) => {
  await lab.load(stepScenario(40));
  await lab.click("button", "orbit");
  await lab.hold("s", 0.5);
  await lab.wait(3);
  const left = await lab.picture();
  await lab.click("button", "follow");
  await lab.wait(1);
  expect((await lab.picture()) === left).toBe(false);
  await lab.click("button", "side");
  await lab.hold("d", 0.3);
  const { velocity } = await lab.frame();
  expect(velocity[0]).toBeGreaterThan(500);
  expect(Math.abs(velocity[1])).toBeLessThan(10);
});

test("every exhibit can be visited", async ({ lab, page }) => {
  await lab.click("tab", "Open");
  const places = new Set<string>();
  const buttons = await page.getByRole("button", { name: /^Go to / }).all();
  for (const button of buttons) {
    await button.click();
    await lab.wait(0.4);
    const { position, mode } = await lab.frame();
    expect(mode, (await button.getAttribute("aria-label"))!).toBe("walking");
    places.add(position.map(Math.round).join());
  }
  expect(buttons.length).toBeGreaterThan(5);
  expect(places.size).toBe(buttons.length);
});

test("a character that falls off the world is brought back", async ({ lab }) => {
  await lab.load(stepScenario(40, { position: [-3950, 0, 90.15] }));
  await lab.hold("s", 0.6);
  expect((await lab.frame()).mode).toBe("falling");
  await lab.wait(3);
  expect(await lab.frame()).toMatchObject({ mode: "walking", position: [-3950, 0, expect.closeTo(90.15, 0)] });
});

test("the section reports perching, and says when it is off", async ({ lab, page }) => {
  const onTheEdge = (threshold: number, x: number) => ({
    ...stepScenario(40, { position: [x, 0, 130.15], params: { perch_radius_threshold: threshold } }),
    name: `Threshold ${threshold}`,
  });
  await lab.load(onTheEdge(0, 400));
  await lab.wait(0.3);
  await expect(page.locator(".section")).toContainText(/Walkable\s+gap 2.15 cm[^]*perching never runs/);
  await lab.load(onTheEdge(15, 175));
  await lab.wait(0.6);
  await expect(page.locator(".section")).toContainText(/Perched[^]*PerchRadiusThreshold is 15/);
});

test("draw calls do not grow with the sweeps shown", async ({ lab, page }) => {
  await lab.load(stepScenario(300, { ...WALKING, inputs: [{ at: 0, move: [1, 0.1, 0] }] }));
  const count = () =>
    page.evaluate(() => {
      const prototype = WebGL2RenderingContext.prototype;
      const original = prototype.drawElementsInstanced;
      const seen = { calls: 0, marks: 0 };
      prototype.drawElementsInstanced = function (...args) {
        seen.calls++;
        seen.marks += args[4];
        original.apply(this, args);
      };
      window.runFrames(1, 20);
      prototype.drawElementsInstanced = original;
      return seen;
    });
  await lab.wait(0.1);
  const few = await count();
  await lab.wait(1.5);
  const many = await count();
  expect(many.marks).toBeGreaterThan(few.marks + 100);
  expect(many.calls).toBe(few.calls);
});
