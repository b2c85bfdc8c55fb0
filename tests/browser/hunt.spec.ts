import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { sees } from "./actions.js";
import { expect, type Playground, stepScenario, test, WALKING } from "./harness.js";

const level = (name: string): { name: string } => JSON.parse(readFileSync(`tests/levels/${name}.json`, "utf8"));
const row = (page: Page, name: string) => page.getByRole("row", { name }).getByRole("cell").allInnerTexts();

async function hunt(lab: Playground, scenario: { name: string }, effort: string): Promise<void> {
  await lab.open();
  await lab.load(scenario);
  await lab.click("tab", "Hunt");
  await lab.click("button", effort);
  await lab.click("button", "Start the hunt");
}

test("a hunt pins five traps, and one opens, fails and shrinks while the level is kept", async ({ lab, page }) => {
  await hunt(lab, level("five-traps"), "Quick");
  await sees(lab, "5 faults found");
  await expect(page.locator(".finding .name")).toHaveText([
    "Falls through a gap",
    "Crushed",
    "Wedged",
    "Stuck",
    "Snagged",
  ]);
  await lab.draw();
  expect(await lab.labels()).toContain("4 · Stuck");
  await lab.click("button", "Pause");
  const covered = await lab.picture();
  await lab.click("switch", "Ground covered");
  expect(await lab.picture()).not.toBe(covered);

  await lab.click("button", "Open finding 4, Stuck");
  await sees(lab, /Fails\. .*can't get out/);
  await lab.wait(15);
  expect((await lab.frame()).position[2]).toBeLessThan(0);
  await lab.click("button", "Minimize");
  await sees(lab, "Before");
  expect(await row(page, "Shapes")).toEqual(["12", "5"]);

  await lab.click("button", "Back to the level");
  await lab.click("tab", "Open");
  expect(JSON.parse(await lab.save())).toMatchObject({ name: "Five traps", level: { shapes: { length: 12 } } });
});

test("a hunt shows progress, can be cancelled, finds nothing in a clean level, and says why it can't start", async ({
  lab,
  page,
}) => {
  await hunt(lab, level("clean"), "Exhaustive");
  await sees(lab, /m² covered, 0 faults/);
  await lab.click("button", "Cancel the hunt");
  await expect.poll(() => page.workers().length).toBe(0);
  await expect(page.getByText(/faults found/)).toBeHidden();
  await lab.click("button", "Quick");
  await lab.click("button", "Start the hunt");
  await sees(lab, "No faults found");

  await lab.load({ ...stepScenario(10), level: { shapes: [] } });
  await lab.click("tab", "Hunt");
  await lab.click("button", "Start the hunt");
  await sees(lab, /The hunt failed: .*no ground/);
});

test("any run with a failing expectation can be minimized, and no other", async ({ lab, page }) => {
  const expecting = (height: number) => ({
    ...stepScenario(height, { ...WALKING, params: { buoyancy: 2 } }),
    duration: 10,
    expect: [{ at: 10, x: [300, null] }],
  });
  await lab.open();
  await lab.load(expecting(40));
  await lab.click("tab", "Hunt");
  await sees(lab, "No expectation of this run fails");
  await expect(page.getByRole("button", { name: "Minimize" })).toBeHidden();
  await lab.load(expecting(50));
  await lab.click("tab", "Hunt");
  await lab.click("button", "Minimize");
  await sees(lab, /the step is 50.0 cm high/);
  expect(await row(page, "Settings")).toEqual(["1", "0"]);
  expect(Number((await row(page, "Seconds"))[1])).toBeLessThan(2);
  await expect(page.getByRole("button", { name: "Return to A step of 50 cm" })).toBeVisible();
});

test("what no bot can walk to is folded away", async ({ lab, page }) => {
  const traps = level("five-traps") as { name: string; level: { shapes: object[] } };
  const island = { type: "box", center: [0, -9000, -10], size: [800, 800, 20] };
  const marooned = {
    ...traps,
    level: { ...traps.level, shapes: [...traps.level.shapes, island] },
    characters: [{ name: "a", position: [0, -9000, 90.15] }],
  };
  await hunt(lab, marooned, "Quick");
  await sees(lab, "No faults found on foot");
  await expect(page.locator(".finding")).toHaveCount(0);
  await page.getByRole("button", { name: /more where no bot could walk/ }).click();
  await lab.until(() => page.locator(".finding").first().isVisible());
});
