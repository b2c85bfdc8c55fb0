// Arriving at the page, and the ways on from there.
import type { Locator } from "@playwright/test";
import { sees } from "./actions.js";
import { expect, type Playground, stepScenario, test, WALKING } from "./harness.js";
import { linkTo } from "./native.js";

const BLOCKED = { ...stepScenario(50, WALKING), expect: [{ at: 2, x: [300, null] }] };

/** Whether a press in its middle would land on it. */
const isOnTop = (control: Locator) =>
  control.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const root = element.getRootNode() as ShadowRoot;
    return element.contains(root.elementFromPoint(x + width / 2, y + height / 2));
  });

async function setStepHeight(lab: Playground, value: string): Promise<void> {
  await lab.click("tab", "Settings");
  const field = lab.page.getByRole("spinbutton", { name: "MaxStepHeight" });
  await field.fill(value);
  await field.press("Enter");
  await lab.draw();
}

test("the first screen says what this is, and each use is one step away", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1150, height: 720 });
  await lab.open();
  await sees(lab, "See why a character moves as it does");
  await expect(page.getByRole("link", { name: "Course", exact: true })).toBeVisible();
  await expect(page.getByRole("button", { name: "Open your files…" })).toBeInViewport();
  await lab.click("button", "Embed this run…");
  await lab.until(() => page.getByRole("dialog").isVisible());
  await page.keyboard.press("Escape");
  await lab.click("button", "Explain a moment");
  await expect(page.getByRole("tabpanel", { name: "Why" })).toContainText(/Accepted: the step is/);
});

test("left alone, two-client lag shows lag, a correction and smoothing", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1150, height: 720 });
  await lab.open();
  await lab.click("switch", "Two-client lag");
  await sees(lab, "Client B");
  let [lag, smoothing, corrections] = [0, 0, 0];
  for (let step = 0; step < 15; step++) {
    await lab.wait(0.1);
    const frames = (await lab.frames()).filter(({ character }) => character === "A");
    const [own, other] = ["A", "B"].map((name) => frames.find(({ view }) => view === name)!);
    const apart = (a: number[], b: number[]) => Math.hypot(...a.map((part, axis) => part - b[axis]!));
    lag = Math.max(lag, apart(own!.position, other!.position));
    smoothing = Math.max(smoothing, apart(other!.position, other!.mesh_position!));
    corrections = own!.corrections!;
  }
  expect([lag > 50, smoothing > 5, corrections > 0]).toEqual([true, true, true]);
  const cut = (all: Element[]) => all.filter((each) => each.scrollWidth > each.clientWidth).length;
  await expect(page.locator(".heading .count")).toHaveCount(2);
  expect(await page.locator(".heading .count").evaluateAll(cut)).toBe(0);
});

test("a link that fails opens with its title, verdict and pin, until it is played", async ({ lab, page }) => {
  await lab.open(linkTo(BLOCKED, lab.address));
  const card = page.getByRole("group", { name: "Verdict" });
  await lab.until(() => card.isVisible());
  await expect(card).toContainText(/A step of 50 cm\s*Fails\./);
  await lab.click("button", "Go to tick 120");
  expect((await lab.frame()).tick).toBe(120);
  expect(await lab.labels()).toContain("Fails here, at tick 120");
  await page.reload();
  await lab.ready();
  await lab.until(() => card.isVisible());
  await lab.hold("s", 0.3);
  await expect(card).toBeHidden();
});

test("the keys drive again after a menu, a number and a text field", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  const drives = async () => {
    const before = (await lab.frame()).position;
    await lab.hold("a", 0.3);
    await lab.wait(0.5);
    return (await lab.frame()).position[1] < before[1] - 20;
  };
  await page.getByRole("combobox", { name: "Speed" }).focus();
  expect(await drives()).toBe(true);
  await setStepHeight(lab, "30");
  expect(await drives()).toBe(true);
  await page.getByRole("searchbox").focus();
  await expect(page.getByText("leaves the field")).toBeVisible();
  expect(await drives()).toBe(false);
  await page.keyboard.press("Escape");
  expect(await drives()).toBe(true);
});

test("deleting a draft can be undone", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await lab.hold("w", 0.5);
  const played = await lab.frame();
  await page.goto("about:blank");
  await lab.open();
  await lab.click("tab", "Open");
  await lab.click("button", "Delete the draft A step of 40 cm");
  await expect(page.getByRole("button", { name: "Open the draft A step of 40 cm" })).toBeHidden();
  await lab.click("button", "Undo");
  await lab.click("button", "Open the draft A step of 40 cm");
  await lab.until(async () => JSON.stringify(await lab.frame()) === JSON.stringify(played));
});

for (const viewport of [
  { width: 360, height: 680 },
  { width: 780, height: 360 },
]) {
  test.describe(`on a phone ${viewport.width} px wide`, () => {
    test.use({ viewport, hasTouch: true, isMobile: true });

    test("the three uses and every control are in reach, and Jump works from a pause", async ({ lab, page }) => {
      await lab.open();
      await sees(lab, "Pause on it");
      for (const control of [
        page.getByRole("link", { name: "Learn" }),
        ...["Embed", "Bring a bug", "Jump"].map((name) => page.getByRole("button", { name, exact: true })),
        page.getByRole("switch", { name: "Two-client lag" }),
        page.locator(".stick"),
      ])
        expect(await isOnTop(control), String(control)).toBe(true);
      await expect(page.locator(".finder select")).toContainText("Landing");

      await lab.seek(10);
      await page.getByRole("button", { name: "Jump" }).tap();
      await lab.wait(0.2);
      expect((await lab.frame()).mode).toBe("falling");
      await lab.wait(1.5);
      const standing = (await lab.frame()).position[2];
      await page.getByText("Moves", { exact: true }).tap();
      await page.getByRole("button", { name: "crouch" }).tap();
      await lab.wait(0.2);
      expect((await lab.frame()).position[2]).toBeLessThan(standing - 20);
    });

    test("the what-if card is not hidden by the panel", async ({ lab, page }) => {
      await lab.open(linkTo(stepScenario(40, WALKING), lab.address));
      await lab.seek(100);
      await lab.click("button", "Side panel");
      await setStepHeight(lab, "30");
      await sees(lab, "What if MaxStepHeight is 30, not 45?");
      await lab.until(() => page.getByRole("button", { name: /^Go to tick/ }).isVisible());
      expect(await isOnTop(page.getByRole("button", { name: "Revert" }))).toBe(true);
    });
  });
}
