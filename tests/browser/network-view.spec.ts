import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { expect, type Playground, stepScenario, test } from "./harness.js";

async function openPreset(lab: Playground, title: string): Promise<void> {
  await lab.click("tab", "Network");
  if (await lab.page.getByRole("button", { name: "Presets", exact: true }).isVisible())
    await lab.click("button", "Presets");
  await lab.click("button", title);
  await lab.until(() => lab.page.locator(".lead", { hasText: title }).isVisible());
  await lab.until(() => lab.page.getByRole("button", { name: "Packets", exact: true }).isVisible());
}

async function correctionsOfA(lab: Playground): Promise<number | undefined> {
  return (await lab.frames()).find(({ view, character }) => view === "A" && character === "A")!.corrections;
}

const diagram = (page: Page): Locator => page.getByRole("application", { name: /Packet diagram/ });
const headings = (page: Page): Promise<string[]> => page.locator(".heading h2").allTextContents();

/** A flat floor, with a character for each of some clients. */
function crowd(count: number, link: object = { latency_ms: 50 }) {
  const names = Array.from({ length: count }, (_, at) => `P${at + 1}`);
  return {
    ...stepScenario(10),
    name: `${count} clients`,
    characters: names.map((name, at) => ({ name, owner: name, position: [-200, at * 100, 90.15] })),
    network: { clients: names.map((name) => ({ name, ...link })) },
  };
}

test("a correction tells its story, from the list and from the diagram", async ({ lab, page }) => {
  // Room for both of the story's labels, above the packets and the timeline.
  await page.setViewportSize({ width: 1280, height: 720 });
  await lab.open();
  await openPreset(lab, "Knockback on the server");
  await lab.wait(2);
  const listed = page.getByRole("group", { name: "Recent corrections" }).getByRole("button");
  const story = page.getByRole("region", { name: "Story of the correction" });
  await listed.first().press("Enter");
  await lab.until(() => story.isVisible());
  await lab.wait(0.3);
  await expect(story).toContainText("Likely cause: a game event");
  await expect(story.getByRole("row", { name: /Launch/ })).toContainText("(0, -350, 420)");
  await expect(story).not.toContainText("A repeat");
  expect(await correctionsOfA(lab), "it has gone back to the first correction, and stays there").toBe(1);
  expect(await lab.labels()).toMatch(/\d+ moves replayed/);

  await listed.nth(1).click();
  await lab.draw();
  await expect(story).toContainText("A repeat");

  // The mark of the present tick's correction is on the top lane, nine tenths of the way along the time axis.
  await lab.click("button", "Close the story");
  await expect(story).toBeHidden();
  const { width } = (await diagram(page).boundingBox())!;
  await diagram(page).click({ position: { x: 140 + (width - 188) * 0.9, y: 10 } });
  await lab.draw();
  await expect(story).toContainText("A repeat");
});

test("a packet shows its contents, and an outage loses packets and overflows the queue", async ({ lab, page }) => {
  await lab.open();
  await lab.load(crowd(1));
  await lab.until(() => diagram(page).isVisible());
  await lab.wait(1);
  expect(await headings(page)).toEqual(["Client P1", "Server"]);
  const [packet, queue] = [
    page.getByRole("region", { name: "Packet", exact: true }),
    page.getByRole("group", { name: "Saved moves" }),
  ];
  await expect(queue).toContainText(/[1-9]\d* of 96[^]*0 overflows/);
  await diagram(page).click({ position: { x: 400, y: 30 } });
  await lab.draw();
  await expect(packet).toContainText(/\d+ bytes, sent at .* takes 50 ms/);
  await expect(packet.getByRole("listitem").first()).toContainText(/Move of P1|Packet \d+/);

  await lab.click("tab", "Network");
  await lab.click("button", "Two-second outage");
  await lab.wait(1.8);
  await expect(queue).toContainText("1 overflow");
  await diagram(page).press("PageUp");
  await lab.draw();
  await expect(packet).toContainText("lost");
});

test("a preset's fix switches on and off, and the played run is kept", async ({ lab }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await lab.hold("w", 0.3);
  await lab.click("button", "Pause");
  const played = await lab.frames();
  await openPreset(lab, "Sprint set on the client only");
  for (const fixed of [true, false]) {
    await lab.click("switch", "Apply the fix");
    expect((await lab.frame()).tick).toBe(0);
    await lab.wait(1.5);
    expect((await correctionsOfA(lab)) === 0).toBe(fixed);
  }
  await lab.click("button", "Return to A step of 40 cm");
  expect(await lab.frames()).toEqual(played);
});

test("the switches and each direction of a link reach the simulation", async ({ lab, page }) => {
  await lab.open();
  await lab.load(crowd(2, { latency_ms: 300 }));
  await lab.click("tab", "Network");
  await lab.click("switch", "Prediction");
  const own = async (): Promise<number> =>
    (await lab.frames()).find(({ view, character }) => view === "P1" && character === "P1")!.position[0];
  await lab.hold("s", 0.4);
  expect(await own(), "without prediction, nothing moves within a round trip").toBe(-200);
  await lab.wait(0.8);
  expect(await own()).toBeLessThan(-250);

  await lab.click("switch", "Separate directions");
  await page.getByRole("slider", { name: "Client P1 up duplicates" }).fill("100");
  await lab.wait(1);
  await expect(page.getByRole("slider", { name: "Client P1 down duplicates" })).toHaveValue("0");
  const stale = (client: string): Locator => page.getByRole("row", { name: client }).getByRole("cell").nth(1);
  expect(Number(await stale("Client P1").textContent())).toBeGreaterThan(20);
  await expect(stale("Client P2")).toHaveText("0");
});

test("the views cope with four smoothing modes, a listen server and sixteen clients", async ({ lab, page }) => {
  await lab.open();
  await openPreset(lab, "The four smoothing modes");
  expect(await headings(page)).toEqual(["disabled", "linear", "exponential", "replay"]);
  await openPreset(lab, "A listen server");
  expect(await headings(page)).toEqual(["Client A", "Server"]);
  await lab.load(crowd(16));
  await page.getByRole("combobox", { name: "Upper lane" }).selectOption("Client P16");
  await lab.wait(0.3);
  expect(await headings(page)).toEqual(["Client P16", "Server", "Client P2"]);
});

test("an embed fetches the diagram only for a network, and it fits a phone", async ({ lab, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.setViewportSize({ width: 360, height: 700 });
  await lab.embed('<sweep-lab src="scenario.json" autoplay style="height: 640px"></sweep-lab>', crowd(2));
  await lab.ready();
  expect(fetched.filter((url) => /dock|panels/.test(url))).toEqual([]);
  await page.locator("sweep-lab").evaluate((element) => element.setAttribute("overlays", "network"));
  await lab.click("button", "Packets");
  await lab.wait(0.5);
  expect(await lab.labels()).toContain("Bytes a second");
  expect(await page.locator(".dock").evaluate((dock) => dock.scrollWidth - dock.clientWidth)).toBe(0);
  expect((await page.locator(".pane").boundingBox())!.height).toBeGreaterThan(150);
});

test("an RPC is listed and named in the story, and client authority ends its corrections", async ({ lab, page }) => {
  await lab.open();
  await openPreset(lab, "A boost granted by RPC");
  await lab.wait(2);
  await expect(page.getByRole("list", { name: "Recent RPCs" })).toContainText(/ClientBoost to\s+Client A; takes 80 ms/);
  await page.getByRole("group", { name: "Recent corrections" }).getByRole("button").first().press("Enter");
  const story = page.getByRole("region", { name: "Story of the correction" });
  await lab.until(() => story.isVisible());
  await expect(story).toContainText("sent the RPC ClientBoost");

  await lab.seek(150);
  const before = await correctionsOfA(lab);
  for (const name of ["Server skips its check", "Server takes the client’s position", "Keep order"]) {
    await lab.click("switch", name);
    await expect(page.getByRole("switch", { name })).toBeChecked();
  }
  await lab.click("button", "Play");
  await lab.wait(3);
  expect(await correctionsOfA(lab)).toBe(before);
  await expect(page.getByRole("list", { name: "Client authority" })).toContainText(/Positions taken: \d{3}/);
});

test("the first correction of a burst stays listed, and has one size everywhere", async ({ lab, page }) => {
  await lab.open();
  await lab.load(JSON.parse(readFileSync("scenarios/sprint-on-client-only.json", "utf8")));
  await lab.seek(31);
  const size = (await lab.labels()).match(/Corrected by ([\d.]+) cm/)![1];
  expect(size).toBe("42.6");
  await lab.click("tab", "Why");
  await expect(page.locator(".headline")).toContainText(`Corrected by ${size} cm`);
  await lab.seek(150);
  await lab.click("tab", "Network");
  const listed = page.getByRole("group", { name: "Recent corrections" }).getByRole("button");
  await expect(listed).toHaveCount(8);
  await expect(listed.first()).toContainText("0.52 s");
  await expect(listed.last()).toContainText("2.48 s");
  await listed.first().click();
  const story = page.getByRole("region", { name: "Story of the correction" });
  await lab.until(() => story.isVisible());
  await expect(story).toContainText(`moved the capsule by ${size} cm`);
});
