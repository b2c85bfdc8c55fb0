import { Bench, workshop } from "./editing.js";
import { expect, test } from "./harness.js";

const STEP = [300, 0, 20] as const;
const ON_STEP = [300, 60, 40] as const;

test("dragging a step higher stops the recorded run, as one step to undo", async ({ lab, page }) => {
  const bench = await new Bench(lab).open();
  const crossed = await bench.position();
  await bench.click(ON_STEP);
  await bench.press("t");
  await bench.pull(await bench.pixel([300, 0, 40]), await bench.pixel([300, 0, 71]));
  await lab.until(async () => (await lab.frame()).tick === 72 && (await lab.frame()).position[0] < 200);
  await lab.picture();
  expect(await lab.labels()).toContain("70 cm");
  await page.mouse.up();
  await lab.draw();
  expect([await bench.numbers("Centre"), await bench.numbers("Size")]).toEqual([
    [300, 0, 35],
    [200, 200, 70],
  ]);

  await bench.press("Control+z");
  expect(await bench.position()).toEqual(crossed);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await bench.press("Control+Shift+z");
  expect(await bench.numbers("Size")).toEqual([200, 200, 70]);
});

test("arrows, the square and rings snap; Alt frees them and Esc cancels", async ({ lab, page }) => {
  const bench = await new Bench(lab).open();
  await bench.click(ON_STEP);
  await bench.pull(await bench.pixel(STEP, [60, 0, 0]), await bench.pixel([400, 0, 20], [60, 0, 0]));
  await bench.press("Escape");
  await page.mouse.up();
  expect(await bench.numbers("Centre")).toEqual(STEP);
  for (const name of ["Undo", "Redo"]) await expect(page.getByRole("button", { name })).toBeDisabled();

  await bench.press("r");
  await bench.drag(await bench.pixel(STEP, [55, 55, 0]), await bench.pixel(STEP, [19, 76, 0]));
  await expect(page.getByLabel("Yaw", { exact: true })).toHaveValue("30");
  await bench.press("g");
  await page.getByLabel("Snapping").selectOption("50 cm, 45°");
  await bench.drag(await bench.pixel(STEP, [30, 30, 0]), await bench.pixel([410, -90, 20], [30, 30, 0]));
  expect(await bench.numbers("Centre")).toEqual([400, -100, 20]);
  await page.keyboard.down("Alt");
  await bench.drag(await bench.pixel([400, -100, 20], [0, 0, 60]), await bench.pixel([400, -100, 43], [0, 0, 60]));
  const [x, y, z] = await bench.numbers("Centre");
  expect([x, y, Math.abs(z! - 43) < 2]).toEqual([400, -100, true]);
});

test("a spawn is dragged onto a step, and the tape measures it", async ({ lab, page }) => {
  const bench = await new Bench(lab).open();
  await bench.press("m");
  await bench.click([203, 100, 3]);
  await bench.click([397, 97, 40]);
  await expect(page.locator(".tape")).toHaveText(/Distance204 cm\s*Across200 cm\s*Rise40 cm\s*Slope11.3°/);

  await bench.press("g");
  const [feet, body, goal] = [
    await bench.pixel([0, 0, 2.15]),
    await bench.pixel([0, 0, 90]),
    await bench.pixel([300, 50, 40]),
  ];
  await bench.drag(body, [goal[0] + body[0] - feet[0], goal[1] + body[1] - feet[1]]);
  expect(await bench.numbers("Spawn")).toEqual([300, 50, 130.15]);
  expect((await bench.position())[1]).toBe(50);
});

test("everything can be added, typed, duplicated and deleted, and a bad number changes nothing", async ({
  lab,
  page,
}) => {
  const bench = await new Bench(lab).open();
  for (const piece of ["box", "ramp", "sphere", "cylinder", "capsule", "water", "platform", "character", "stairs"]) {
    await bench.position();
    await lab.click("button", `Add ${piece}`);
    await expect(page.getByLabel("Name")).toHaveValue(piece);
  }
  await bench.type("Steps", "8");
  await bench.type("Size Z", "200");
  await expect(page.getByText("Each step is 25 cm high and 30 cm deep.")).toBeVisible();
  await bench.type("Size X", "-5");
  await expect(page.getByRole("alert")).toContainText("must be above zero");
  expect(await bench.numbers("Size")).toEqual([240, 200, 200]);
  await bench.type("Name", "<b>mgr</b>");
  await page.getByRole("application").focus();
  await bench.press("Control+d");
  await page.getByLabel("Selection").selectOption("sphere");
  await page.getByRole("application").focus();
  await bench.press("Delete");

  const { level, characters } = await bench.saved();
  expect(level.shapes.slice(2).map(({ name }: { name: string }) => name)).toEqual([
    "box",
    "ramp",
    "cylinder",
    "capsule",
    "platform",
    "<b>mgr</b>",
    "<b>mgr</b> 2",
  ]);
  expect(level.shapes.at(-1)).toMatchObject({ type: "stairs", steps: 8, center: { 2: 100 } });
  expect([level.volumes.length, characters.length]).toEqual([1, 2]);
});

test("a click reaches through water and finds a platform where it now is, and only on the Edit tab", async ({
  lab,
  page,
}) => {
  const scenario = workshop({
    type: "box",
    name: "raft",
    center: [-120, -300, 10],
    size: [100, 100, 20],
    motion: { velocity: [200, 0, 0] },
  });
  const volumes = [{ type: "water", name: "pool", center: [120, -300, 40], size: [300, 300, 80] }];
  const bench = await new Bench(lab).open({ ...scenario, level: { ...scenario.level, volumes } });
  for (const name of ["pool", "raft"]) {
    await bench.click([85, -335, 20]);
    await expect(page.getByLabel("Name")).toHaveValue(name);
  }
  await lab.click("tab", "Why");
  await bench.click(ON_STEP);
  await bench.press("Delete");
  await lab.click("tab", "Edit");
  await expect(page.getByLabel("Name")).toHaveValue("raft");
});

test("play on the built-in course survives an edit, and the course stays a reference until it is changed", async ({
  lab,
  page,
}) => {
  const bench = new Bench(lab);
  await lab.open();
  await lab.hold("s", 0.5);
  await lab.click("tab", "Edit");
  await lab.click("button", "Add box");
  const grown = await bench.saved();
  expect(grown.level).toMatchObject({ builtin: "course@1", shapes: [{ name: "box" }] });
  expect(grown.characters[0].inputs.length).toBeGreaterThan(0);

  await page.getByLabel("Selection").selectOption("44 cm step (box)");
  await lab.draw();
  await bench.type("Size Z", "50");
  const changed = await bench.saved();
  expect([changed.level.builtin, changed.characters]).toEqual([undefined, grown.characters]);
  await page.getByLabel("Size Z").focus();
  await bench.press("Control+z");
  expect((await bench.saved()).level).toEqual(grown.level);
});

test("an expectation from this frame holds, fails after a change, and can be removed", async ({ lab, page }) => {
  const bench = await new Bench(lab).open();
  const list = page.getByRole("list", { name: "Expectations" });
  const says = (text: string) => lab.until(async () => (await list.textContent())!.includes(text));
  await lab.click("button", "Expect this frame");
  await says("Holds at 1.2 s");
  await bench.click(ON_STEP);
  await bench.type("Size Z", "46");
  await says("Fails at 1.2 s");
  await lab.click("button", "Remove expectation 1");
  await expect(list.getByRole("listitem")).toHaveCount(0);
});

test("bad JSON is marked where it is and loses nothing", async ({ lab, page }) => {
  const bench = await new Bench(lab).open();
  const before = await bench.position();
  const [box, mark] = [page.getByRole("textbox", { name: "Scenario JSON" }), page.locator(".cm-lintRange-error")];
  const open = async () => {
    await lab.click("button", "Edit JSON…");
    await lab.until(() => box.isVisible());
  };
  const write = async (height: number) => {
    await box.press("Control+a");
    await page.keyboard.insertText(JSON.stringify(workshop()).replace("[200,200,40]", `[200,200,${height}]`));
    await bench.press("Control+Enter");
  };
  await open();
  await write(-1);
  await lab.until(() => mark.first().isVisible());
  expect((await mark.allTextContents()).join("")).toBe("[200,200,-1]");
  await expect(page.getByRole("dialog")).toContainText("level.shapes[1].size: must be above zero.");
  await lab.click("button", "Close");
  expect(await bench.position()).toEqual(before);

  await open();
  await expect(box).toContainText("[200,200,-1]");
  await write(200);
  await lab.until(async () => !(await box.isVisible()));
  expect((await bench.position())[0]).toBeLessThan(200);
  await lab.click("button", "Undo");
  expect(await bench.position()).toEqual(before);
});
