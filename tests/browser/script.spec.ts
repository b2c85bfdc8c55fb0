// Writing a script in the page, and showing one in a figure.
import { expect, type Playground, stepScenario, test } from "./harness.js";

const sees = (lab: Playground, text: string | RegExp): Promise<void> =>
  lab.until(() => lab.page.getByText(text).first().isVisible());

test("a script is started, played, edited, broken, reloaded and shared", async ({ lab, page, visitor }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await lab.open();
  await lab.load(stepScenario(0.1));
  expect(fetched.filter((url) => url.includes("tools_bg"))).toEqual([]);

  await lab.click("tab", "Script");
  await lab.click("button", "Start a script in this level");
  await sees(lab, "Q ability");
  await lab.seek(10);
  await lab.hold("q", 0.2);
  await lab.wait(1);
  await lab.seek(60);
  const played = await lab.frame();
  expect(played.position[0]).toBeGreaterThan(400);

  // The text has W, A, S, D, Q and Space in it.
  const source = page.getByRole("textbox", { name: "Script source" });
  await source.click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("fn max_speed() { this.tun");
  await expect(page.getByRole("option", { name: /^tuning/ })).toBeVisible();
  await page.keyboard.type("ing.sqwad }");
  await sees(lab, /Line 11.*sqwad/);
  expect(await lab.frame()).toEqual(played);
  await page.reload();
  await lab.ready();
  await lab.click("tab", "Script");
  await sees(lab, /Line 11.*sqwad/);
  await lab.click("button", "Go back to it");

  await source.click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("fn after_movement() { while this.state.cooldown > 0 {} }");
  await sees(lab, /The script stops at tick 11/);
  await page.keyboard.press("Shift+Home");
  await page.keyboard.insertText("fn after_movement() { this.position.y += 1; }");
  await lab.until(async () => (await lab.labels()).includes("Before the edit · 60 cm"));

  const name = page.getByRole("group", { name: "Inputs: ability" }).getByRole("textbox", { name: "Name" });
  await name.fill("dash");
  await name.press("Enter");
  await sees(lab, "this.input.dash");
  const edited = await lab.frame();
  expect(edited.position[0]).toBeCloseTo(played.position[0]);

  await source.click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("application", { name: "The level" })).toBeFocused();

  await lab.click("button", "Share");
  const link = page.getByRole("textbox", { name: "Link" });
  await lab.until(() => link.isVisible());
  const receiver = await visitor();
  await receiver.open(await link.inputValue());
  await receiver.seek(60);
  expect(await receiver.frame()).toEqual(edited);

  await lab.click("button", "Embed…");
  await sees(lab, "An offline page can’t run a script");
  await expect(page.getByRole("button", { name: "Save offline page" })).toBeDisabled();
});

const HOP = {
  ...stepScenario(0.1, {
    inputs: [
      { at: 0.5, custom: { hop: true } },
      { at: 0.6, custom: { hop: false } },
    ],
  }),
  script: {
    inputs: { hop: { key: "h" } },
    state: { fuel: { initial: 7 } },
    tuning: { step: { value: 10, min: 0, max: 50 } },
    source: ["fn before_movement(dt) {", "  if this.input.hop { this.position.y += this.tuning.step * 60 * dt; }", "}"],
  },
};

test("the check finds a switch that is off, and a figure shows the code and its sliders", async ({ lab, page }) => {
  await lab.open();
  await lab.load(HOP);
  await lab.click("tab", "Script");
  await sees(lab, "H hop");
  await lab.click("switch", "sent");
  await lab.click("button", "Check my ability");
  await sees(lab, /The input hop, read at line 2, is not sent/);
  await lab.click("button", "Line 2");
  await expect(page.locator(".cm-line.lit")).toContainText("this.input.hop");
  await page.getByRole("button", { name: /^60 Hz, 200 ms Out of sync/ }).click();
  await lab.until(async () => (await lab.frames()).length === 3);
  const count = page.locator(".heading .count").first();
  expect(await count.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  await lab.click("button", "Copy as C++");
  await expect(page.getByRole("textbox", { name: "C++" })).toHaveValue(/FSavedMove/);

  await lab.embed('<sweep-lab src="scenario.json" panels="script state" sliders="tuning.step"></sweep-lab>', HOP);
  await lab.ready();
  await sees(lab, "this.input.hop");
  await sees(lab, "fuel 7");
  await page.getByRole("slider", { name: "step" }).fill("20");
  await lab.seek(60);
  expect((await lab.frame()).position[1]).toBeCloseTo(120, 1);
});
