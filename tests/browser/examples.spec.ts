// The pages in examples/, as a static server at the top of the checkout would give them.
import type { Page } from "@playwright/test";
import { drop, sees } from "./actions.js";
import { expect, type Playground, takeOverFrames, test } from "./harness.js";
import { readFileSync } from "node:fs";

async function openExample(lab: Playground, page: Page, path: string): Promise<void> {
  const top = `${lab.address}checkout/`;
  await page.route(`${top}**`, (route) =>
    route.fulfill({ path: new URL(route.request().url()).pathname.split("checkout/")[1]! }),
  );
  await page.goto(`${top}examples/${path}`);
}

const frames = (page: Page, count: number) => page.evaluate((many) => window.runFrames(many, 50), count);
const readout = async (page: Page) => (await page.locator("output").textContent())!;
const started = (page: Page) => expect.poll(() => frames(page, 1).then(() => readout(page))).not.toBe("");

test("a three.js scene is played with the keys, and its session opens in the playground", async ({ lab, page }) => {
  await page.setViewportSize({ width: 640, height: 400 });
  await openExample(lab, page, "three/index.html");
  await started(page);
  await page.keyboard.down("KeyW");
  await frames(page, 15);
  await page.keyboard.up("KeyW");
  await frames(page, 5);
  expect(await readout(page)).toMatch(/^walking at 0, -\d{3}, 130$/);
  const [said, [download]] = [
    await readout(page),
    await Promise.all([page.waitForEvent("download"), page.getByRole("button").click()]),
  ];
  const text = readFileSync(await download.path(), "utf8");

  await lab.open();
  await drop(lab, ["session.json", text]);
  await lab.until(async () => (await lab.frame()).character === "character 0");
  await lab.seek(JSON.parse(text).duration * JSON.parse(text).tick_rate);
  expect(`walking at ${(await lab.frame()).position.map(Math.round).join(", ")}`).toBe(said);
});

test("two tabs play together", async ({ lab, page, context }) => {
  await openExample(lab, page, "two-tabs/index.html");
  await started(page);
  const guest = await context.newPage();
  await guest.addInitScript(takeOverFrames);
  await openExample(lab, guest, "two-tabs/index.html?guest");
  await started(guest);
  const play = async (count: number) => {
    for (let frame = 0; frame < count; frame++) for (const tab of [guest, page]) await frames(tab, 1);
  };
  for (const tab of [guest, page]) await tab.keyboard.down("KeyA");
  await play(10);
  for (const tab of [guest, page]) await tab.keyboard.up("KeyA");
  const places = async (tab: Page) => (await readout(tab)).match(/-?\d+/g)!.slice(0, 2).map(Number);
  await play(30);
  const [[host, joined], truth] = [await places(guest), await places(page)];
  expect(Math.abs(host! - truth[0]!) + Math.abs(joined! - truth[1]!), `${host} ${joined} ${truth}`).toBeLessThan(3);
  expect([host! < -550, joined! < 250]).toEqual([true, true]);
});

test("the post is paged through, and its ledge is dragged, on a phone too", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 1900 });
  await openExample(lab, page, "post/index.html");
  await lab.ready();
  await sees(lab, "It should be hopeless.");
  await lab.until(async () => (await lab.frame()).tick === 9);
  for (const tick of [35, 38, 38]) {
    await lab.click("button", "Next step");
    expect((await lab.frame()).tick).toBe(tick);
  }
  await lab.picture();
  expect(await lab.labels()).toMatch(/Feet at 96 cm The edge is under/);

  const figure = page.locator("sweep-lab").nth(1);
  const endsAt = () =>
    figure.evaluate((each: HTMLElementTagNameMap["sweep-lab"]) => (each.seek(96), each.frames()[0]!.position[2]));
  expect(await endsAt()).toBeGreaterThan(200);
  await figure.getByRole("slider", { name: "Height of ledge" }).fill("130");
  expect(await endsAt()).toBeCloseTo(90.15, 1);
  await lab.until(async () => (await lab.labels()).includes("130 cm"));
});
