// Annotations, steps, sliders for shapes, and figures for hosts with no scripts.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { param, sees } from "./actions.js";
import { expect, type Playground, stepScenario, test, WALKING } from "./harness.js";

const SIDE = { mode: "side", yaw: -90, focus: [230, 0, 90], distance: 500 };
const BLOCKED = { ...stepScenario(50, WALKING), presentation: { camera: SIDE, overlays: [], tick: 60 } };

const painted = (lab: Playground, text: string) => lab.until(async () => (await lab.labels()).includes(text));

/** Moves the pointer over the picture, by pixels from its middle. */
async function point(lab: Playground, right: number, down: number): Promise<void> {
  const { x, y, width, height } = (await lab.page.locator(".picture").boundingBox())!;
  await lab.page.mouse.move(x + width / 2 + right, y + height / 2 + down);
  await lab.draw();
}

async function click(lab: Playground, right: number, down: number): Promise<void> {
  await point(lab, right, down);
  await lab.page.mouse.down();
  await lab.page.mouse.up();
  await lab.draw();
}

async function saved(lab: Playground, name: string): Promise<Buffer> {
  const [download] = await Promise.all([lab.page.waitForEvent("download"), lab.click("button", name)]);
  return readFileSync(await download.path());
}

/** The size of a picture, and how many of its pixels are dark in the given share of its height. */
const inkOf = (page: Page, file: Buffer, from: number, to: number) =>
  page.evaluate(
    async ([bytes, top, bottom]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, top * image.height, image.width, (bottom - top) * image.height);
      return { height: image.height, dark: data.filter((value, at) => at % 4 === 0 && value < 90).length };
    },
    [file.toString("base64"), from, to] as const,
  );

test("annotations are placed by pointing, quote live values, and outlast an undo, a reload and a link", async ({
  lab,
  page,
  visitor,
}) => {
  await lab.open();
  await lab.load(BLOCKED);
  await lab.click("tab", "Annotate");
  await lab.click("button", "Label");
  await click(lab, -90, -20);
  await sees(lab, "on the capsule of a");
  await expect(page.getByLabel("Text 1")).toBeFocused();
  await page.keyboard.type("was {speed} cm/s at {tick}, <b>{MaxStepHeight}");
  await painted(lab, "was 0 cm/s at 60, <b>45");

  await lab.click("button", "Arrow");
  await click(lab, 100, -120);
  await click(lab, 100, 80);
  await sees(lab, "from a place to the shape 1");
  await lab.click("button", "Remove arrow 2");
  await page.keyboard.press("Control+z");
  await sees(lab, "from a place to the shape 1");
  await lab.click("button", "Add this view as a step");
  await page.getByLabel("Caption 1").fill("ここで止まる");

  await page.reload();
  await lab.ready();
  await lab.seek(10);
  await painted(lab, "was 341.3 cm/s at 10");
  const reader = await visitor();
  await reader.open(await page.evaluate(() => document.querySelector("sweep-lab")!.link()));
  await sees(reader, "ここで止まる");
  await reader.click("button", "Next step");
  await painted(reader, "was 0 cm/s at 60");
});

test("an author's labels are all shown in a small figure, wrapped in any script, and only in their ticks", async ({
  lab,
  page,
}) => {
  const texts = [
    "この段差は高すぎるので、カプセルは登ることができません。".repeat(2),
    "هذه الدرجة عالية جدًا",
    "One",
    "Two",
    "Three",
  ];
  const annotations = [
    ...texts.map((text) => ({ type: "label", text, at: { hit: "any" } })),
    { type: "label", text: "Later", at: { character: "a" }, first_tick: 61 },
  ];
  await page.setViewportSize({ width: 340, height: 420 });
  await lab.embed('<sweep-lab src="scenario.json" overlays="sweeps step-up floor" panels=""></sweep-lab>', {
    ...BLOCKED,
    annotations,
  });
  await lab.ready();
  await lab.picture();
  const lines = await page.evaluate(() => window.painted);
  for (const text of [...texts, "Blocked: the step"]) expect(lines.join("")).toContain(text);
  expect(lines).not.toContain(texts[0]);
  expect(lines).not.toContain("Later");
  await lab.seek(61);
  await painted(lab, "Later");
});

test("a shape is dragged in a figure, and varied in a what-if that a reload keeps", async ({ lab, page }) => {
  await lab.embed(
    '<sweep-lab src="scenario.json" sliders="shape.1.height" panels="" style="width:800px;height:500px"></sweep-lab>',
    BLOCKED,
  );
  await lab.ready();
  await sees(lab, "Height of shape 1");
  const isOverGrip = async ([right, down]: number[]) => (
    await point(lab, right!, down!),
    page.locator(".picture").evaluate(({ style }) => style.cursor === "move")
  );
  let down = 0;
  while (down < 90 && !(await isOverGrip([112, down]))) down += 15;
  await page.mouse.down();
  await point(lab, 112, down + 20);
  await page.mouse.up();
  expect(await param(lab, "shape.1.height")).toBeLessThan(45);
  await lab.until(async () => (await lab.frame()).position[0] > 400);

  await lab.open();
  await lab.load(BLOCKED);
  await lab.click("tab", "What if");
  await page.getByLabel("What to vary").selectOption("shape.1.height");
  await lab.draw();
  await page.getByRole("slider", { name: "Height of shape 1" }).fill("30");
  await sees(lab, "What if the height of shape 1 is 30, not 50?");
  await page.reload();
  await lab.ready();
  await lab.click("button", "Revert");
  expect(await param(lab, "shape.1.height")).toBe(50);
});

test("what the settings can pass is found, and opens as a run", async ({ lab }) => {
  await lab.open();
  await lab.load({ ...BLOCKED, rules: "unreal" });
  await lab.click("tab", "What if");
  await lab.click("button", "Find the highest ledge, the widest gap…");
  await lab.click("button", "Highest ledge, these settings: 122.5 cm");
  await lab.until(async () => (await lab.wait(0.3), (await lab.labels()).includes("122.5 cm")));
  await lab.until(async () => (await lab.wait(0.3), (await lab.frame()).position[2] > 212));
});

test("a fix that was saved switched on can be switched off", async ({ lab, page }) => {
  const fix = { description: "Step higher", params: { max_step_height: 60 } };
  await lab.open();
  await lab.load({ ...stepScenario(50, { ...WALKING, params: { max_step_height: 20 } }), fix });
  const link = await page.evaluate(
    () => (document.querySelector("sweep-lab")!.setParam("fix", true), document.querySelector("sweep-lab")!.link()),
  );
  for (const [source, off] of [
    [link, 20],
    ["scenario.json", 45],
  ] as const) {
    await lab.embed(`<sweep-lab src="${source}" sliders="fix"></sweep-lab>`, {
      ...stepScenario(50, { params: fix.params }),
      fix,
    });
    await lab.ready();
    for (const expected of [off, 60]) {
      await lab.click("switch", "Apply the fix");
      expect(await param(lab, "max_step_height")).toBe(expected);
    }
  }
});

test("the poster and the GIF show the whole figure, and a reversed range is refused", async ({ lab, page }) => {
  await lab.open();
  await lab.load(BLOCKED);
  await lab.click("button", "Share");
  await lab.click("button", "Embed…");
  const [picture, last] = [page.locator("dialog sweep-lab .picture"), page.getByLabel("Last tick")];
  await sees(lab, "Save GIF");
  for (const [field, tick] of [
    [last, "40"],
    [page.getByLabel("First tick"), "50"],
  ] as const) {
    await field.fill(tick);
    await field.blur();
  }
  await sees(lab, "The first tick must come before the last");
  await expect(page.getByLabel("First tick")).toHaveValue("0");
  await page.getByLabel("First tick").fill("20");
  await expect(page.getByLabel("Slider 1").locator("optgroup[label=Walking] option").first()).toHaveText(
    "MaxWalkSpeed",
  );

  const before = (await picture.boundingBox())!.height;
  await page.getByLabel("Why tree").check();
  await lab.until(async () => (await lab.wait(0.2), page.locator("dialog sweep-lab .tree").first().isVisible()));
  expect((await picture.boundingBox())!.height).toBeGreaterThan(0.95 * before);
  const gif = await saved(lab, "Save GIF");
  expect([gif.toString("latin1", 0, 6), gif.includes("NETSCAPE2.0"), gif.length < 500_000]).toEqual([
    "GIF89a",
    true,
    true,
  ]);
  const { height } = (await page.locator("dialog sweep-lab").boundingBox())!;
  // The tree lies under the picture.
  for (const file of [gif, await saved(lab, "Save poster")]) {
    const ink = await inkOf(page, file, 0.55, 0.9);
    expect(ink.height === height && ink.dark > 300, JSON.stringify(ink)).toBe(true);
  }
});
