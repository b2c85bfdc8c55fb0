// The account of a stretch, in the Why tab.
import { param, sees } from "./actions.js";
import { expect, type Playground, stepScenario, test, WALKING } from "./harness.js";

async function explain(lab: Playground, scenario: { name: string }, tick: number): Promise<void> {
  await lab.open();
  await lab.load(scenario);
  await lab.seek(tick);
  await lab.click("tab", "Why");
  await lab.click("button", "A stretch");
  await sees(lab, "What happened");
}

const firstCause = (lab: Playground) => lab.page.getByRole("list", { name: "Causes" }).getByRole("listitem").first();

test("what decided a stretch is one click from a what-if, which undo takes back", async ({ lab, page }) => {
  await explain(lab, stepScenario(50, WALKING), 100);
  await expect(firstCause(lab)).toContainText("MaxStepHeight");
  await lab.click("button", "Try MaxStepHeight");
  await lab.until(async () => (await lab.frame()).position[2] > 135);
  await page.keyboard.press("Control+z");
  await lab.until(async () => (await param(lab, "max_step_height")) === 45);
  await lab.until(async () => (await firstCause(lab).textContent())!.includes("MaxStepHeight"));
});

test("the end of the path can be moved, and the change that is offered takes it there", async ({ lab, page }) => {
  await explain(lab, stepScenario(10, WALKING), 100);
  await lab.click("button", "Move the end");
  await page
    .getByRole("textbox", { name: "Target x" })
    .or(page.getByRole("spinbutton", { name: "Target x" }))
    .fill("700");
  await page.keyboard.press("Enter");
  await lab.until(async () =>
    (await page
      .locator(".account[aria-busy=false]")
      .textContent({ timeout: 100 })
      .catch(() => ""))!.includes("MaxWalkSpeed"),
  );
  await lab.click("button", "Try MaxWalkSpeed");
  await lab.until(async () => Math.abs((await lab.frame()).position[0] - 700) < 5);
});
