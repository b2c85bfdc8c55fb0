// A recording of the real game, from the drop to a link.
import { drop, param, sees } from "./actions.js";
import { expect, type Playground, stepScenario, test } from "./harness.js";
import { sweeplab } from "./native.js";

const inputs = [
  { at: 0, move: [1, 0, 0] },
  { at: 1.5, move: [0, 0, 0] },
  { at: 2, move: [0, 1, 0] },
  { at: 2.5, move: [1, 0, 0] },
];
const LEVEL = stepScenario(20);

/** As a game would write it: at frames of 31 to 36 ms, and with four decimals. */
function recording(params: object, ...shapes: object[]): string {
  const frame_times = Array.from({ length: 120 }, (_, row) => (31 + ((row * 7) % 6)) / 1000);
  const game = { ...stepScenario(20, { params, inputs }), tick_rate: 30, duration: 4, frame_times };
  const level = { shapes: [...game.level.shapes, ...shapes] };
  const csv = sweeplab(["run", "-", "--recording"], JSON.stringify({ ...game, level }));
  return csv.replaceAll(/\d+\.\d{5,}/g, (number) => Number(number).toFixed(4));
}

async function replay(lab: Playground, csv: string): Promise<void> {
  await lab.open();
  await drop(lab, ["game.csv", csv], ["game.json", JSON.stringify(LEVEL)]);
  await sees(lab, /of 120 rows disagree/);
}

test("a planted setting is found and applied, and a stretch goes into a link", async ({ lab, page, visitor }) => {
  await replay(lab, recording({ GroundFriction: 5 }));
  await sees(lab, "With GroundFriction 5, all 120 rows agree.");
  await lab.until(async () => (await lab.labels()).includes("The game ·"));
  await lab.click("button", "Use it");
  await sees(lab, "All 120 rows after the start agree.");

  await page.reload();
  await lab.ready();
  await sees(lab, "All 120 rows after the start agree.");

  await page.getByRole("button", { name: /^Run rows/ }).click();
  await lab.until(() => page.getByRole("button", { name: "The recording" }).isHidden());
  await lab.seek(40);
  await lab.click("button", "Share");
  const field = page.getByRole("textbox", { name: "Link" });
  await lab.until(async () => (await field.isVisible()) && (await field.inputValue()).includes("#"));
  const reader = await visitor();
  await reader.open(await field.inputValue());
  expect(await param(reader, "ground_friction")).toBe(5);
  expect(await reader.frames()).toEqual(await lab.frames());
  // It expects to end where the game did.
  expect(sweeplab(["run", await field.inputValue()], "")).toContain("1 of 1 expectations hold");
});

test("a wall that the level lacks is drawn, added and undone", async ({ lab, page }) => {
  await replay(lab, recording({}, { type: "box", center: [650, 0, 200], size: [100, 4000, 400] }));
  await sees(lab, /The game has a wall at \(600,/);
  await lab.until(async () => (await lab.labels()).includes("A wall that the level lacks"));
  await lab.click("button", "Add it");
  await sees(lab, "All 120 rows after the start agree.");
  await page.keyboard.press("Control+z");
  await sees(lab, /of 120 rows disagree/);
});

test("a bad recording names its line, and leaves the run alone", async ({ lab }) => {
  await lab.open();
  await lab.load(LEVEL);
  await drop(lab, ["game.csv", "dt,input_x,x,y,z\n0,0,0,0,90.15\n0.03,1,oops,0,90.15\n0.03,1,2,0,90.15\n"]);
  await sees(lab, /line 3: x is `oops`/i);
  await sees(lab, LEVEL.name);
});
