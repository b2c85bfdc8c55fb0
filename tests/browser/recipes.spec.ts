// Each recipe answers to the keys that its description names.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./harness.js";

type Reached = Partial<Record<"speed" | "z", number>> & { mode?: string };

/** Seconds of running, the keys that are then held as well, and the least that a frame must reach. */
const PLAYS: [string, number, string[], Reached][] = [
  ["sprint", 0.5, ["ShiftLeft"], { speed: 990 }],
  ["dash", 0.5, ["q"], { speed: 2190 }],
  ["slide", 0.5, ["c"], { speed: 850 }],
  ["wall-run", 1.5, ["Space"], { mode: "custom" }],
  ["mantle", 0.9, ["Space"], { mode: "custom" }],
  ["jump-pad", 0.9, [], { z: 400 }],
  ["grapple", 1.5, ["e"], { mode: "custom" }],
];

test("the recipes are played with their keys", async ({ lab, page }) => {
  await lab.open();
  for (const [name, runUp, keys, { speed = 0, z = 0, mode }] of PLAYS) {
    const recipe = JSON.parse(readFileSync(`scenarios/recipe-${name}.json`, "utf8"));
    recipe.characters[0].inputs = [];
    // "Slide" is also a line of the legend.
    await lab.load({ ...recipe, name: `Recipe ${name}`, expect: [] });
    // A script's keys are fetched on demand.
    await lab.until(async () => (await page.locator(".script-buttons").count()) > 0);
    await lab.seek(0);
    await page.keyboard.down("w");
    await lab.wait(runUp);
    for (const key of keys) await page.keyboard.down(key);
    let reached = false;
    for (let tries = 0; tries < 7 && !reached; tries++) {
      await lab.wait(0.1);
      const frame = await lab.frame();
      reached = frame.velocity[0] >= speed && frame.position[2] >= z && frame.mode === (mode ?? frame.mode);
    }
    expect(reached, name).toBe(true);
    if (mode) await expect(page.locator(".status b")).toHaveText(name.replace("-", " "));
    expect((await lab.frame()).yaw, `W runs along the level of ${name}`).toBeCloseTo(0, 0);
    for (const key of ["w", ...keys]) await page.keyboard.up(key);
  }

  await lab.click("tab", "Script");
  await lab.until(() => page.getByText("Recipes", { exact: true }).isVisible());
  await page.getByText("Recipes", { exact: true }).click();
  await expect(page.locator(".presets button")).toHaveCount(readdirSync("recipes").length);
  await lab.click("button", "Stamina sprint");
  const about = page.getByText("Hold left Shift to sprint").and(page.locator(".about"));
  await lab.until(() => about.isVisible());
  await expect(about).toBeInViewport();
});
