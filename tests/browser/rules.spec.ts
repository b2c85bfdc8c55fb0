import { expect, stepScenario, test, WALKING } from "./harness.js";

/** The step-up refuses this kerb, and under Unreal's rules the capsule creeps up it. */
const KERB = {
  ...stepScenario(25, { ...WALKING, params: { max_step_height: 10 } }),
  rules: "unreal",
  expect: [{ at: 2, z: [90, 91] }],
};

test("the page names its rules, finds the guard that cures a fault, and keeps the choice", async ({ lab, page }) => {
  const label = page.locator(".rules");
  const height = async () => (await lab.frame()).position[2];
  await lab.open();
  await expect(label).toHaveText("Unreal-style rules");
  await lab.load(KERB);
  await lab.seek(120);
  expect(await height()).toBeGreaterThan(114);

  await label.click();
  await lab.until(() => page.getByText("it is cured with guard_edge_creep on").isVisible());
  await lab.click("button", "Switch on");
  await lab.until(() =>
    page
      .getByRole("group", { name: "What if" })
      .getByText(/^Guard: an edge/)
      .isVisible(),
  );
  await expect(label).toHaveText("Unreal-style rules, 1 guard on");
  expect(await height()).toBeLessThan(91);
  await lab.click("button", "Revert");

  await lab.click("button", "Guarded rules");
  await lab.until(() => page.getByText("What if it runs under guarded rules?").isVisible());
  expect(await height()).toBeLessThan(91);
  await lab.click("button", "Keep");
  await lab.click("tab", "Open");
  expect(JSON.parse(await lab.save()).rules).toBe("guarded");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await lab.draw();
  await expect(label).toHaveText("Unreal-style rules");
});

test("a figure can switch the rules, and set a vector", async ({ lab, page }) => {
  await lab.embed('<sweep-lab src="scenario.json" sliders="rules plane_constraint_normal"></sweep-lab>', KERB);
  await lab.ready();
  await lab.seek(120);
  await lab.until(() => page.getByRole("combobox", { name: "Rules" }).isVisible());
  await page.getByRole("combobox", { name: "Rules" }).selectOption("Guarded");
  await lab.draw();
  expect((await lab.frame()).position[2]).toBeLessThan(91);
  await page.getByLabel("PlaneConstraintNormal x").fill("1");
  await page.keyboard.press("Enter");
  await page.evaluate(() => document.querySelector("sweep-lab")!.setParam("constrain_to_plane", true));
  await lab.draw();
  expect((await lab.frame()).position[0]).toBe(0);
});
