// The element in a stranger's page.
import { AxeBuilder } from "@axe-core/playwright";
import type { SweepLabElement } from "../../www/sweep-lab.js";
import { expect, stepScenario, test, WALKING } from "./harness.js";
import { linkTo } from "./native.js";

const step = stepScenario(40, WALKING);
const PROSE = '<p style="height: 1500px">Prose.</p>';
const SMALL = 'style="width: 640px"';

test("a figure loads behind its poster when it nears the viewport, and rests off screen", async ({ lab, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await lab.embed(
    `${PROSE}<sweep-lab src="scenario.json" poster="data:image/gif;base64,R0lGODlhAQABAAAAACw=" autoplay ${SMALL}></sweep-lab>${PROSE}`,
    step,
  );
  const figure = page.locator("sweep-lab");
  await expect(figure.locator("img")).toBeAttached();
  await lab.wait(0.5);
  expect(fetched.filter((url) => /wasm$|json$/.test(url))).toEqual([]);

  const height = () => page.evaluate(() => document.documentElement.scrollHeight);
  const [before, loaded] = [
    await height(),
    figure.evaluate((element) => new Promise((resolve) => element.addEventListener("load", () => resolve(0)))),
  ];
  await figure.evaluate((element) => element.scrollIntoView());
  await loaded;
  await lab.until(async () => (await lab.wait(0.1), (await lab.frame()).tick > 0));
  expect(await height()).toBe(before);
  expect(await page.evaluate(() => document.activeElement === document.body)).toBe(true);

  await page.evaluate(() => scrollTo(0, 0));
  await lab.until(() => page.evaluate(() => window.waitingFrames() === 0));
  await figure.evaluate((element: SweepLabElement) => (element.scrollIntoView(), element.pause()));
  await lab.until(async () => (await lab.wait(1), page.evaluate(() => window.waitingFrames() === 0)));
});

test("the wheel and the keys are the page's until a click, and again after Esc", async ({ lab, page }) => {
  await lab.embed(`<sweep-lab src="scenario.json" autoplay ${SMALL}></sweep-lab>${PROSE}`, stepScenario(40));
  await lab.ready();
  const scrolls = (type: "wheel" | "key") =>
    page.evaluate((kind) => {
      const options = { bubbles: true, cancelable: true, composed: true };
      const figure = document.querySelector("sweep-lab")!;
      return kind === "wheel"
        ? figure
            .shadowRoot!.querySelector(".picture")!
            .dispatchEvent(new WheelEvent("wheel", { ...options, deltaY: 9 }))
        : document.activeElement!.dispatchEvent(new KeyboardEvent("keydown", { ...options, code: "ArrowDown" }));
    }, type);
  const state = async () => [
    await scrolls("wheel"),
    await scrolls("key"),
    await page.locator(".picture").evaluate((each) => getComputedStyle(each).touchAction),
  ];
  expect(await state()).toEqual([true, true, "pan-y"]);
  await page.mouse.click(200, 200);
  expect(await state()).toEqual([false, false, "none"]);
  await page.keyboard.press("Escape");
  expect(await state()).toEqual([true, true, "pan-y"]);

  await lab.wait(0.3);
  const { position } = await lab.frame();
  await lab.hold("w", 0.3);
  expect((await lab.frame()).position).toEqual(position);
  const traces = await page.evaluate(async () => [
    location.hash,
    history.state,
    localStorage.length,
    sessionStorage.length,
    document.cookie,
    (await indexedDB.databases()).length,
    document.styleSheets.length,
    document.adoptedStyleSheets.length,
  ]);
  expect(traces).toEqual(["", null, 0, 0, "", 0, 0, 0]);
});

test("the scenario comes from a preset, a link or inline JSON", async ({ lab, page }) => {
  const inline = `<script type="application/json">${JSON.stringify(stepScenario(30, { name: "inline" }))}</script>`;
  const link = linkTo({ ...step, presentation: { tick: 45 } }, "https://elsewhere.invalid/");
  await lab.embed(
    `<sweep-lab preset="nav-patrol"></sweep-lab><sweep-lab src="${link}"></sweep-lab><sweep-lab>${inline}</sweep-lab>`,
    step,
  );
  await lab.ready();
  const frames = await page
    .locator("sweep-lab")
    .evaluateAll((all: SweepLabElement[]) => all.map((each) => each.frames()));
  expect(frames[0]!.some(({ mode }) => mode === "nav_walking")).toBe(true);
  expect(frames.slice(1)).toMatchObject([[{ tick: 45 }], [{ character: "inline" }]]);
});

test("attributes shape the figure, and the prose can drive it", async ({ lab, page }) => {
  const attributes =
    'from="20" to="50" loop autoplay theme="dark" camera="side" panels="headline" sliders="max_step_height=20..60" ghosts="before"';
  await lab.embed(
    `<style>sweep-lab { --sweeplab-card: rgb(1, 2, 3) } ::part(sliders) { order: 7 }</style><sweep-lab src="scenario.json" ${attributes} ${SMALL}></sweep-lab>`,
    step,
  );
  await lab.ready();
  const figure = page.locator("sweep-lab");
  await figure.evaluate((element) => {
    for (const type of ["tick", "pause", "paramchange"])
      element.addEventListener(
        type,
        (event) => (element.title += ` ${type}:${JSON.stringify((event as CustomEvent).detail)}`),
      );
  });
  await lab.wait(1.3);
  expect((await lab.frame()).tick).toBeGreaterThanOrEqual(20);
  expect((await lab.frame()).tick).toBeLessThan(50);
  await expect(page.getByRole("button")).toHaveCount(0);
  await lab.until(() => page.locator(".sliders").isVisible());
  expect(
    await page
      .locator(".sliders")
      .evaluate((each) =>
        ["backgroundColor", "order", "colorScheme"].map((key) => getComputedStyle(each)[key as "order"]),
      ),
  ).toEqual(["rgb(1, 2, 3)", "7", "dark"]);

  await page.getByRole("slider", { name: "MaxStepHeight" }).fill("30");
  const said = await figure.evaluate((element: SweepLabElement) => {
    element.seek(40);
    const blocked = [
      element.explain(),
      element.highlight("step_down"),
      element.highlight("jump"),
      element.highlight("step_down"),
    ];
    return [...blocked, element.getParam("max_step_height"), element.paused];
  });
  expect(said).toEqual(["Blocked: the step is 40.0 cm high and MaxStepHeight is 30.", true, false, true, 30, true]);
  await lab.draw();
  await expect(page.locator(".sentence")).toContainText("Down sweep");
  await expect(figure).toHaveAttribute(
    "title",
    /paramchange:\{"name":"max_step_height","value":30\}.*pause.*tick:\{"tick":40\}/,
  );
  await figure.evaluate((element: SweepLabElement) => element.setParam("MaxStepHeight", 45));
  expect((await lab.frame()).position[2]).toBeCloseTo(130.15, 0);
  await expect(figure.evaluate((element: SweepLabElement) => element.setParam("max_step_hight", 1))).rejects.toThrow(
    /max_step_height/,
  );
});

test("“Open in playground” carries the present state", async ({ lab, page, visitor }) => {
  await lab.embed(`<sweep-lab src="scenario.json" overlays="floor" ${SMALL}></sweep-lab>`, step);
  await lab.ready();
  await page
    .locator("sweep-lab")
    .evaluate((element: SweepLabElement) => (element.setParam("max_walk_speed", 200), element.seek(77)));
  const anchor = page.getByRole("link", { name: "Open in playground" });
  await anchor.focus();
  const playground = await visitor();
  await playground.open((await anchor.getAttribute("href"))!);
  expect(await playground.frame()).toEqual(await lab.frame());
  await expect(playground.page.getByRole("switch", { checked: true })).toHaveText(["Floor perching"]);
});

test("twenty figures share one wasm module", async ({ lab, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && fetched.push(request.url()));
  await lab.embed(
    '<sweep-lab src="scenario.json" style="width: 200px; min-height: 0" panels=""></sweep-lab>'.repeat(20),
    step,
  );
  await lab.ready();
  expect(
    await page
      .locator("sweep-lab")
      .evaluateAll((all: SweepLabElement[]) => all.map((each, at) => (each.seek(at), each.frames()[0]!.tick))),
  ).toEqual([...Array(20).keys()]);
  expect(fetched).toHaveLength(1);
});

test("it works under a strict content security policy, with its network panels too", async ({ lab, page }) => {
  const body =
    '<!doctype html><link rel="icon" href="embed.css"><script type="module" src="sweep-lab.js?v=2"></script>' +
    '<sweep-lab preset="server-knockback" overlays="network floor" panels="packets plots timeline transport why legend" sliders="latency_ms" loop autoplay></sweep-lab>';
  const headers = { "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
  await page.route("**/strict.html", (route) => route.fulfill({ contentType: "text/html", headers, body }));
  await lab.open(`${lab.address}strict.html`);
  for (const part of [".cells", ".strip .range", ".sliders", ".tree"])
    await lab.until(async () => (await lab.wait(0.1), page.locator(part).first().isVisible()));
});

test("it can be read, is still for readers who want that, and has no serious axe finding", async ({ lab, page }) => {
  const serious = async () =>
    (await new AxeBuilder({ page }).disableRules(["document-title", "html-has-lang"]).analyze()).violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  await page.emulateMedia({ reducedMotion: "reduce" });
  await lab.embed(
    '<sweep-lab src="scenario.json" alt="A capsule climbs a step." overlays="sweeps floor" sliders="max_step_height" autoplay></sweep-lab>',
    step,
  );
  await lab.ready();
  await lab.wait(0.5);
  expect((await lab.frame()).tick).toBe(0);
  await page.keyboard.press("Tab");
  await page.keyboard.press(".");
  await lab.draw();
  await expect(page.getByRole("application", { name: "The level" })).toHaveAccessibleDescription(
    /^A capsule climbs a step\./,
  );
  await expect(page.locator("[aria-live=polite]")).toContainText("Tick 1, walking. Walks 0.57 cm");
  expect(await serious()).toEqual([]);

  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await lab.open();
    await lab.seek(222);
    await lab.until(() => page.locator(".tree").isVisible());
    expect(await serious()).toEqual([]);
  }
});
