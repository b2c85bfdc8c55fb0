// Runs, drafts, undo and what-if together: nothing that a user has done is lost, with a reload or without.
import { readFileSync } from "node:fs";
import { confirm, drop, param, paste, sees } from "./actions.js";
import { expect, type Playground, stepScenario, test, WALKING } from "./harness.js";

async function reload(lab: Playground): Promise<void> {
  await lab.page.reload();
  await lab.ready();
}

async function press(lab: Playground, key: string): Promise<void> {
  await lab.page.getByRole("application").first().focus();
  await lab.page.keyboard.press(key);
  await lab.draw();
}

async function pause(lab: Playground): Promise<void> {
  await lab.page.evaluate(() => document.querySelector("sweep-lab")!.pause());
  await lab.draw();
}

async function play(lab: Playground, key: string, seconds: number): Promise<void> {
  await lab.page.getByRole("application").first().focus();
  await lab.hold(key, seconds);
  await pause(lab);
}

async function slide(lab: Playground, setting: string, value: number): Promise<void> {
  await lab.click("tab", "Settings");
  await lab.page.getByRole("slider", { name: setting, exact: true }).fill(String(value));
  await lab.draw();
}

async function saved(lab: Playground) {
  await lab.click("tab", "Open");
  return JSON.parse(await lab.save());
}

const paints = (lab: Playground, label: RegExp) => lab.picture().then(async () => label.test(await lab.labels()));
const whatIf = (lab: Playground) => lab.page.getByRole("group", { name: "What if" });

test("a what-if is still one after a reload, with its old path and its undo", async ({ lab }) => {
  await lab.open();
  await lab.load(stepScenario(47, WALKING));
  // Soon after the step, while the old path is still in the picture.
  await lab.seek(36);
  const blocked = await lab.frame();
  await slide(lab, "MaxStepHeight", 50);
  const climbed = await lab.frame();
  await reload(lab);
  expect(await lab.frame()).toEqual(climbed);
  await lab.until(() => paints(lab, /Before · \d+ cm/));
  await sees(lab, "Blocked: the step is 47.0 cm high and MaxStepHeight is 45.");
  await expect(whatIf(lab)).toContainText("MaxStepHeight is 50, not 45");
  await press(lab, "Control+z");
  expect(await lab.frame()).toEqual(blocked);
  await expect(whatIf(lab)).toBeHidden();
});

test("Revert keeps what was played under a what-if, in the draft too", async ({ lab }) => {
  await lab.open();
  await lab.load(stepScenario(47));
  await play(lab, "w", 1);
  await slide(lab, "MaxStepHeight", 50);
  await play(lab, "d", 1);
  const [{ tick }, played] = [await lab.frame(), await saved(lab)];
  await lab.click("button", "Revert");
  await reload(lab);
  const reverted = await saved(lab);
  expect([(await lab.frame()).tick, await param(lab, "max_step_height")]).toEqual([tick, 45]);
  expect([reverted.duration, reverted.characters[0].inputs]).toEqual([played.duration, played.characters[0].inputs]);
});

test("Reset does the same after a reload, and the run before it can be had back", async ({ lab }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  const unplayed = await saved(lab);
  await play(lab, "w", 1);
  const [first, frame] = [await saved(lab), await lab.frame()];
  await reload(lab);
  await lab.click("button", "Reset");
  await sees(lab, "Started again");
  expect(await saved(lab)).toEqual(unplayed);
  await play(lab, "a", 0.3);
  await reload(lab);
  await press(lab, "Control+z");
  expect([await saved(lab), await lab.frame()]).toEqual([first, frame]);
});

test("a reload keeps the tick and camera of the tour, and then its note", async ({ lab, page }) => {
  const look = async () => [
    await lab.frame(),
    await page.evaluate(() => document.querySelector("sweep-lab")!.paused),
    await lab.page.getByRole("button", { name: "side", exact: true }).getAttribute("aria-pressed"),
  ];
  await lab.open();
  await lab.seek(400);
  await lab.click("button", "side");
  const before = await look();
  expect(before.slice(1)).toEqual([true, "true"]);
  await reload(lab);
  expect(await look()).toEqual(before);
  await lab.click("tab", "Open");
  await expect(page.getByText("Drafts in this browser")).toBeHidden();

  await lab.click("button", "Share");
  await lab.until(() => page.getByRole("textbox", { name: "Note" }).isVisible());
  await page.getByRole("textbox", { name: "Note" }).fill("Look at the second step");
  await reload(lab);
  expect(await look()).toEqual(before);
  await expect(page.locator(".note")).toHaveText("Look at the second step");
});

test("a reload keeps a preset, and its fix, which can still be switched off", async ({ lab, page }) => {
  const { name, fix } = JSON.parse(readFileSync("scenarios/sprint-on-client-only.json", "utf8"));
  const [[setting, cure]] = Object.entries(fix.params) as [[string, unknown]];
  const shown = async () => {
    await reload(lab);
    await lab.click("tab", "Open");
    await expect(page.locator(".lead")).toHaveText(name);
  };
  await lab.open();
  await lab.click("tab", "Network");
  await lab.click("button", name);
  await sees(lab, "Apply the fix");
  await shown();
  const faulty = await param(lab, setting);
  await lab.click("switch", "Apply the fix");
  await shown();
  expect([await param(lab, setting), faulty === cure]).toEqual([cure, false]);
  await lab.click("switch", "Apply the fix");
  expect(await param(lab, setting)).toBe(faulty);
});

test("a log outlasts a bad file and a reload", async ({ lab, page }) => {
  const isMarked = () => lab.until(() => paints(lab, /First divergence, 0\.4\d s/));
  await lab.open();
  await lab.load(stepScenario(40, WALKING));
  const [download] = await Promise.all([page.waitForEvent("download"), lab.click("button", "Frames as CSV")]);
  await lab.load({ ...stepScenario(40, { ...WALKING, params: { max_step_height: 20 } }), name: "Too low" });
  await drop(lab, ["game.csv", readFileSync(await download.path(), "utf8")]);
  await confirm(lab, "Go to the divergence");
  await isMarked();

  await drop(lab, ["bad.csv", "time,x,y,z\n0,0,0,90\n0.1,oops,0,90\n"]);
  await sees(lab, "The log that was loaded before, game.csv, is kept.");
  await lab.click("button", "Close");
  await isMarked();
  await reload(lab);
  await isMarked();
  await lab.click("tab", "Open");
  await lab.click("button", "Show the comparison…");
  await sees(lab, /They first part at 0\.4\d* s/);
});

test("a toast's Undo undoes what it tells of, and goes once another step is taken", async ({ lab, page }) => {
  const toast = page.locator(".toast");
  await lab.open();
  await lab.load(stepScenario(40));
  await lab.click("tab", "Edit");
  await paste(lab, "MaxStepHeight=30");
  await confirm(lab, "Apply");
  await expect(toast).toContainText("One setting holds");
  await lab.click("button", "Add stairs");
  await expect(toast).toBeHidden();
  await press(lab, "Control+z");
  expect([(await saved(lab)).level.shapes.length, await param(lab, "max_step_height")]).toEqual([2, 30]);
  await press(lab, "Control+z");
  expect(await param(lab, "max_step_height")).toBe(45);
});

test("a setting changed during play counts for the hunt and for C++, at any tick", async ({ lab, page }) => {
  // A pit of 60 cm, which a character leaves by jumping.
  const wall = (x: number, y: number, size: number[]) => ({ type: "box", center: [x, y, 0], size: [...size, 120] });
  const shapes = [
    { type: "box", center: [0, 0, -10], size: [1000, 1000, 20] },
    wall(-300, 0, [400, 1000]),
    wall(300, 0, [400, 1000]),
    wall(0, -300, [200, 400]),
    wall(0, 300, [200, 400]),
  ];
  await lab.open();
  await lab.load({ ...stepScenario(40, { position: [-300, 0, 150.15] }), level: { shapes } });
  const hunt = async () => {
    await lab.click("tab", "Hunt");
    await lab.click("button", "Quick");
    await lab.click("button", "Start the hunt");
    await lab.until(() => page.getByRole("button", { name: "Start the hunt" }).isVisible());
  };
  await hunt();
  await sees(lab, "No faults found");
  await play(lab, "d", 0.2);
  await expect(page.getByText("The scenario has changed since")).toBeHidden();

  await lab.click("button", "Play");
  await lab.wait(0.3);
  await slide(lab, "JumpZVelocity", 0);
  await lab.seek(0);
  expect(await param(lab, "jump_z_velocity")).toBe(420);
  await lab.click("button", "Copy as C++");
  await sees(lab, "Settings as C++");
  expect(await page.getByLabel("C++", { exact: true }).inputValue()).toContain("JumpZVelocity = 0.0f;");
  await lab.click("button", "Close");
  await lab.click("tab", "Hunt");
  await sees(lab, "The scenario has changed since");
  await hunt();
  await expect(page.locator(".finding .name").first()).toHaveText("Stuck");
});

/** A small generator, so that a failing sequence can be run again. */
function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

for (const seed of [1, 2]) {
  test(`random use with reloads loses nothing, and can all be undone: seed ${seed}`, async ({ lab, page }) => {
    const random = seeded(seed);
    const pick = <T>(choices: T[]): T => choices[Math.floor(random() * choices.length)]!;
    const ifOpen = async (name: string) => (await whatIf(lab).isVisible()) && lab.click("button", name);
    const state = async () => [await saved(lab), await lab.frames(), await whatIf(lab).isVisible()];
    const actions: Record<string, () => Promise<unknown>> = {
      play: () => play(lab, pick(["w", "a", "d"]), 0.3),
      seek: async () => lab.seek(Math.floor(random() * (await lab.frame()).tick)),
      suppose: () => slide(lab, "MaxWalkSpeed", pick([200, 300, 400])),
      keep: () => ifOpen("Keep"),
      revert: () => ifOpen("Revert"),
      reset: () => lab.click("button", "Reset"),
      edit: () => lab.click("tab", "Edit").then(() => lab.click("button", "Add box")),
      undo: () => press(lab, "Control+z"),
      redo: () => press(lab, "Control+y"),
    };
    await lab.open();
    await lab.load(stepScenario(40));
    await lab.seek(0);
    const [start, done] = [await saved(lab), [] as string[]];
    for (let count = 0; count < 12; count++) {
      const name = pick([...Object.keys(actions), "play", "suppose"]);
      done.push(name);
      await actions[name]!();
      if (random() > 0.4) continue;
      const before = await state();
      await reload(lab);
      expect(await state(), done.join(", ")).toEqual(before);
    }
    for (let count = 0; count < done.length; count++) await page.keyboard.press("Control+z");
    await lab.draw();
    expect(await saved(lab), done.join(", ")).toEqual(start);
  });
}
