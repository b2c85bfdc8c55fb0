import { readFileSync } from "node:fs";
import { expect, stepScenario, test } from "./harness.js";

const OPEN_GROUND = {
  ...stepScenario(1, { position: [-3000, 0, 90.15], params: { can_crouch: true } }),
  name: "Open ground",
};

test("keys crouch, sprint, roll and fly", async ({ lab, page }) => {
  await lab.open();
  await lab.load(OPEN_GROUND);
  await page.keyboard.press("Digit1");
  await lab.wait(0.4);
  expect(await lab.labels()).toContain("Authored roll");
  await lab.wait(1);
  // The roll's 360 cm, and one tick of braking from its last 100 cm/s.
  expect((await lab.frame()).position[0]).toBeCloseTo(-3000 + 360.65, 1);

  await lab.hold("KeyC", 0.3);
  expect((await lab.frame()).position[2]).toBeCloseTo(42.15, 2);

  await page.keyboard.down("ShiftLeft");
  await lab.hold("KeyW", 0.8);
  await page.keyboard.up("ShiftLeft");
  expect((await lab.frame()).velocity[0]).toBeCloseTo(900, 3);

  await page.keyboard.press("KeyF");
  await lab.hold("Space", 1);
  const { mode, position } = await lab.frame();
  expect([mode, position[2] > 200]).toEqual(["flying", true]);
});

test("the list of moves works without a keyboard", async ({ lab, page }) => {
  await lab.open();
  await lab.load(OPEN_GROUND);
  await page.getByText("Moves", { exact: true }).click();
  await lab.click("button", "3 vault");
  await lab.wait(0.4);
  await expect(page.locator(".status")).toContainText("vault");
  expect((await lab.frame()).mode).toBe("flying");
});

test("a trigger shows its events, and water is drawn and swum in", async ({ lab, page }) => {
  const dry = stepScenario(1, { inputs: [{ at: 0, move: [1, 0, 0] }] });
  const volumes = [
    { type: "trigger", center: [100, 0, 100], size: [10, 400, 200] },
    { type: "water", center: [2400, 0, 150], size: [4000, 600, 300] },
  ];
  await lab.open();
  await lab.load(dry);
  const withoutVolumes = await lab.picture();
  await lab.load({ ...dry, name: "Wet", level: { ...dry.level, volumes } });
  expect(await lab.picture()).not.toBe(withoutVolumes);
  await lab.wait(0.6);
  expect(await lab.labels()).toMatch(/Begin overlap.*End overlap|End overlap.*Begin overlap/);
  await lab.wait(1);
  await expect(page.locator(".status")).toContainText("100% under");
});

test("a nav walker's mesh is baked on demand, drawn, and shown to be cheaper", async ({ lab, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await lab.open();
  expect(fetched.filter((url) => url.includes("tools"))).toEqual([]);
  await lab.load({ ...JSON.parse(readFileSync("scenarios/nav-patrol.json", "utf8")), name: "Not the preset" });
  await lab.wait(1);
  await expect(page.getByText("Navigation mesh", { exact: true })).toBeVisible();
  expect((await lab.frame()).mode).toBe("nav_walking");
  // One ray in every tenth of a second.
  expect(await lab.labels()).toContain("Nav walker: 0.2 level queries a tick");
});
