// Share links, drafts and bug reports.
import { readFileSync } from "node:fs";
import { paste, sees } from "./actions.js";
import { expect, type Playground, stepScenario, test, WALKING } from "./harness.js";
import { linkTo, sweeplab } from "./native.js";

const MARKUP = '<img src=x onerror="alert(1)">';

async function share(lab: Playground): Promise<string> {
  const field = lab.page.getByRole("textbox", { name: "Link" });
  await lab.click("button", "Share");
  await lab.until(() => field.isVisible());
  return field.inputValue();
}

test("play with keys, mouse and a slider replays bit for bit in another browser, and natively", async ({
  lab,
  page,
  visitor,
}) => {
  await lab.open();
  await lab.click("tab", "Settings");
  await lab.hold("w", 1);
  await page.getByRole("slider", { name: "MaxWalkSpeed", exact: true }).fill("350");
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.keyboard.down("w");
  for (let step = 1; step <= 8; step++) {
    await page.mouse.move(400 + step * 7, 300);
    await lab.wait(0.1);
  }
  await page.mouse.up();
  await lab.hold(" ", 1);
  await lab.click("switch", "Floor perching");
  await share(lab);
  await page.getByRole("textbox", { name: "Note" }).fill(MARKUP);
  await lab.draw();
  const [link, last] = [await page.getByRole("textbox", { name: "Link" }).inputValue(), await lab.frame()];
  await expect(page.getByText("This link points at your own machine")).toBeVisible();
  expect(Math.hypot(last.velocity[0], last.velocity[1])).toBeCloseTo(350, 0);

  const receiver = await visitor();
  await receiver.open(link);
  await receiver.until(() => receiver.page.getByText("The replay matches the sender's").isVisible());
  expect(await receiver.frame()).toEqual(last);
  await expect(receiver.page.locator(".note")).toHaveText(MARKUP);
  await expect(receiver.page.getByRole("switch", { name: "Floor perching" })).not.toBeChecked();
  const framesOf = ({ page: each }: Playground) =>
    each
      .locator("sweep-lab")
      .evaluate(
        (element: HTMLElementTagNameMap["sweep-lab"], end) =>
          Array.from({ length: end + 1 }, (_, tick) => (element.seek(tick), element.frames()[0])),
        last.tick,
      );
  const native = sweeplab(["run", link, "--frames"])
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(await framesOf(receiver)).toEqual(native);
  expect(await framesOf(lab)).toEqual(native);

  await lab.click("button", "Copy as bug report");
  await lab.until(() => page.getByRole("textbox", { name: "Bug report" }).isVisible());
  const report = await page.getByRole("textbox", { name: "Bug report" }).inputValue();
  expect(report).toContain(`(<${link}>)`);
  expect(report).toContain("| `MaxWalkSpeed` | 350 | 600 |");
  expect(report).toContain("> \\<img");
});

test("a cut-off or damaged link gets a plain message, and the tour plays", async ({ lab, page }) => {
  const link = linkTo(stepScenario(40), lab.address);
  await lab.open(link.slice(0, -20));
  await expect(page.getByRole("alert")).toHaveText(
    "Could not open the link: this link is cut off. Copy the whole of it, or ask for the scenario as a file.",
  );
  await lab.wait(0.5);
  expect((await lab.frame()).character).toBe("A");
  await paste(lab, link.replace(/(#v1\..{20})./, "$1~"));
  await lab.until(() => page.getByText("this link is damaged").isVisible());
});

test("a pasted link opens whatever its host, which is never asked for anything", async ({ lab }) => {
  await lab.open();
  await paste(
    lab,
    `Look: ${linkTo({ ...stepScenario(40, WALKING), presentation: { tick: 50 } }, "https://elsewhere.invalid/")} odd?`,
  );
  await lab.until(async () => (await lab.frame()).tick === 50 && (await lab.frame()).character === "a");
});

test("a reload loses no work, and a link does not overwrite it", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await lab.hold("w", 1);
  const played = await lab.frame();
  await page.reload();
  await lab.ready();
  expect(await lab.frame()).toEqual(played);

  await page.goto("about:blank");
  // With no timed save, the reload starts from the link's address.
  await page.addInitScript(() => Object.assign(window, { setInterval: () => 0 }));
  await lab.open(linkTo(stepScenario(20), lab.address));
  await lab.hold("d", 0.5);
  const other = await lab.frame();
  await page.reload();
  await lab.ready();
  expect(await lab.frame()).toEqual(other);
  await lab.click("tab", "Open");
  await lab.click("button", "Open the draft A step of 40 cm");
  await lab.until(async () => JSON.stringify(await lab.frame()) === JSON.stringify(played));
});

test("drafts as the first release stored them still open", async ({ lab, page }) => {
  const text = readFileSync("tests/frozen/v1-play.json", "utf8");
  await page.goto(`${lab.address}course/`);
  await page.evaluate(async (scenario) => {
    for (const [name, store, value] of [
      ["sweeplab-drafts", "drafts", { id: "x", name: "Stored", saved: 1 }],
      ["sweeplab-scenarios", "scenarios", scenario],
    ] as const) {
      const request = indexedDB.open(name);
      request.addEventListener("upgradeneeded", () => request.result.createObjectStore(store).put(value, "x"));
      await new Promise((resolve) => request.addEventListener("success", resolve));
      request.result.close();
    }
    localStorage.setItem(
      "sweeplab.draft.y",
      JSON.stringify({ draft: { id: "y", name: "Left at closing", saved: 2 }, text: scenario }),
    );
  }, text);
  for (const name of ["Stored", "Left at closing"]) {
    await lab.open();
    await lab.click("tab", "Open");
    await lab.click("button", `Open the draft ${name}`);
    await lab.until(async () => (await lab.frame()).tick === JSON.parse(text).presentation.tick);
    expect(JSON.parse(await lab.save()).characters).toEqual(JSON.parse(text).characters);
  }
});

for (const place of ["the database", "what a closing page left"]) {
  test(`a draft as 0.2.0 stored it opens whole, from ${place}`, async ({ lab, page }) => {
    const text = readFileSync("tests/frozen/v0.2.draft", "utf8");
    await page.goto(`${lab.address}course/`);
    await page.evaluate(
      async ([left, inDatabase]) => {
        const { draft, record, fresh } = JSON.parse(left);
        if (!inDatabase) return localStorage.setItem(`sweeplab.draft.${draft.id}`, left);
        const parts = fresh.map(([key, bytes]: [string, string]) => [
          Uint8Array.from(atob(bytes), (each) => each.charCodeAt(0)),
          [draft.id, key],
        ]);
        for (const [name, storeName, entries] of [
          ["sweeplab-drafts", "drafts", [[draft, draft.id]]],
          ["sweeplab-scenarios", "scenarios", [[record, draft.id], ...parts]],
        ] as const) {
          const request = indexedDB.open(name);
          request.addEventListener("upgradeneeded", () => {
            const store = request.result.createObjectStore(storeName);
            for (const [value, key] of entries) store.put(value, key);
          });
          await new Promise((resolve) => request.addEventListener("success", resolve));
          request.result.close();
        }
      },
      [text, place === "the database"] as const,
    );
    await lab.open();
    await lab.click("tab", "Open");
    await lab.click("button", "Open the draft A draft");
    await sees(lab, "What if MaxStepHeight is 20, not 45?");
    expect(await lab.frame()).toMatchObject({ tick: 80, position: [expect.closeTo(165.9, 1), 0, 90.15] });
    await lab.click("tab", "Open");
    await sees(lab, "Show the comparison…");
    await lab.click("tab", "Script");
    await sees(lab, /Line 11.*sqwad/);
    await page.getByRole("application").focus();
    await page.keyboard.press("Control+z");
    await lab.until(async () => (await lab.frame()).position[2] > 129);
  });
}

test("a scenario too large for a link is offered as a file", async ({ lab, page }) => {
  const noise = Array.from({ length: 9000 }, (_, at) => Math.sin(at)).join("");
  await lab.open();
  await lab.load({
    ...stepScenario(40),
    characters: [
      {
        name: "a",
        position: [0, 0, 90.15],
        route: [
          { to: [0, 0, 90], wait: 9 },
          { to: [0, 0, 90], note: noise },
        ],
      },
    ],
  });
  await lab.click("button", "Share");
  await lab.until(() => page.getByText("too large for a link").isVisible());
  const [download] = await Promise.all([page.waitForEvent("download"), lab.click("button", "Save as file")]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).presentation.camera).toBeDefined();
});

test("a small scenario that asks for enormous work leaves the page alive", async ({ lab, page }) => {
  const endless = {
    ...stepScenario(40, WALKING),
    duration: 86_400,
    tick_rate: 10_000,
    presentation: { tick: 864_000_000 },
  };
  await lab.open();
  await lab.openFile("endless.json", JSON.stringify(endless));
  await lab.until(() => page.getByText("Simulating to tick 864000000").isVisible());
  await lab.click("button", "Stop here");
  expect((await lab.frame()).tick).toBeLessThan(10_000_000);

  // After three ticks, six hundred characters stand in one heap of five thousand triangles.
  const names = Array.from({ length: 600 }, (_, at) => String(at));
  const heap = {
    version: 1,
    duration: 1,
    level: {
      shapes: [
        {
          type: "mesh",
          vertices: [
            [-90, -90, -50],
            [90, -90, 50],
            [0, 90, 0],
          ],
          triangles: Array.from({ length: 5000 }, () => [0, 1, 2]),
        },
      ],
    },
    characters: names.map((name, at) => ({ name, position: [1000 + 100 * at, 0, 0], mode: "flying" })),
    events: names.map((character) => ({ at: 0.05, character, teleport: [0, 0, 0] })),
  };
  await lab.openFile("heap.json", JSON.stringify(heap));
  await lab.until(
    async () => (await lab.wait(0.5), page.getByText("One frame of this scenario takes seconds").isVisible()),
  );
  await expect(page.getByRole("button", { name: "Save scenario" })).toBeVisible();
});
