// A page written against <sweep-lab> at commit 750d15b. NEVER EDIT THIS FILE: if it fails, users' posts have broken too.
// It uses only what docs/embedding.md promised, and shares no helper with tests/browser.
import { expect, test } from "@playwright/test";
import { preview } from "vite";

const scenario = {
  version: 1,
  name: "A step",
  duration: 2,
  level: {
    shapes: [
      { type: "box", center: [0, 0, -10], size: [8000, 8000, 20] },
      { type: "box", center: [1700, 0, 20], size: [3000, 600, 40] },
    ],
  },
  characters: [
    { name: "idle", position: [0, 900, 90.15], params: { max_walk_speed: 100 } },
    { name: "hero", position: [0, 0, 90.15], inputs: [{ at: 0, move: [1, 0, 0] }] },
  ],
};

let server;
test.beforeAll(async () => {
  server = await preview({
    configFile: false,
    appType: "mpa",
    preview: { host: "127.0.0.1", port: 0 },
    logLevel: "silent",
  });
});
test.afterAll(() => server.close());

/** Opens a post with one figure, whose events are noted in `heard`. */
async function post(page, attributes, children = "") {
  const body = `<!doctype html><link rel="icon" href="data:,"><script type="module" src="sweep-lab.js"></script>
    <style>sweep-lab { width: 480px } .far { position: relative; top: 5000px }</style>
    <sweep-lab ${attributes}>${children}</sweep-lab>
    <script>
      var heard = [];
      for (const type of ["load", "error", "play", "pause", "tick", "paramchange"])
        document.querySelector("sweep-lab").addEventListener(type, ({ detail, bubbles }) => heard.push({ type, bubbles, ...detail }));
    </script>`;
  await page.route("**/post.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.route("**/step.json", (route) => route.fulfill({ json: scenario }));
  await page.goto(`http://127.0.0.1:${server.httpServer.address().port}/post.html`);
  return page.locator("sweep-lab");
}

const hears = (page, event) =>
  expect.poll(() => page.evaluate("heard")).toContainEqual(expect.objectContaining({ bubbles: false, ...event }));

test("methods and events", async ({ page }) => {
  const figure = await post(
    page,
    'src="step.json" character="hero" tick="12" sliders="max_step_height=20..60" playground="https://lab.invalid/"',
  );
  await figure.evaluate((lab) => lab.ready);
  await hears(page, { type: "load" });
  expect(await figure.evaluate((lab) => [lab.tick, lab.paused, lab.getParam("max_walk_speed")])).toEqual([
    12,
    true,
    600,
  ]);

  await figure.evaluate((lab) => lab.seek(60));
  await hears(page, { type: "tick", tick: 60 });
  const [, hero] = await figure.evaluate((lab) => lab.frames());
  expect(hero).toMatchObject({ tick: 60, time: 1, view: "authority", character: "hero", mode: "walking" });
  expect(hero.position[2]).toBeCloseTo(130.15, 0);

  await page.getByRole("slider", { name: "MaxStepHeight" }).fill("35");
  await hears(page, { type: "paramchange", name: "max_step_height", value: 35 });
  expect(await figure.evaluate((lab) => (lab.setParam("MaxStepHeight", 30), lab.explain()))).toBe(
    "Blocked: the step is 40.0 cm high and MaxStepHeight is 30.",
  );
  await expect(figure.evaluate((lab) => lab.setParam("max_step_hight", 1))).rejects.toThrow(/max_step_height/);
  const parts = [0, "step_down", "step_up", "FindFloor", "jump", null];
  expect(await figure.evaluate((lab, all) => all.map((part) => lab.highlight(part)), parts)).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
  ]);
  expect(await figure.evaluate(async (lab) => (await lab.toBlob()).type)).toBe("image/png");
  const link = await figure.evaluate((lab) => lab.link());
  expect(link).toMatch(/^https:\/\/lab\.invalid\/#v/);

  expect(await figure.evaluate((lab) => (lab.play(), lab.paused))).toBe(false);
  await hears(page, { type: "play" });
  expect(await figure.evaluate((lab) => (lab.pause(), lab.paused))).toBe(true);
  await hears(page, { type: "pause" });

  const linked = await post(page, `src="${link}"`);
  expect(await linked.evaluate(async (lab) => (await lab.ready, [lab.tick, lab.getParam("max_step_height")]))).toEqual([
    60, 30,
  ]);
});

test("each attribute of the picture changes it", async ({ page }) => {
  const figure = await post(
    page,
    'src="step.json" character="hero" tick="26" overlays="" panels="" theme="light" camera="side"',
  );
  await figure.evaluate((lab) => lab.ready);
  const picture = () =>
    figure.evaluate(async (lab) => {
      const digest = await crypto.subtle.digest("SHA-1", await (await lab.toBlob()).arrayBuffer());
      return new Uint8Array(digest).join();
    });
  for (const [name, value] of [
    ["overlays", "sweeps floor step-up network"],
    ["theme", "dark"],
    ["panels", "trail"],
    ["ghosts", "10 hitch=0.1"],
    ["camera", "orbit yaw=30 pitch=20 distance=600 focus=0,0,90"],
    ["probe", "300 0 90"],
  ]) {
    let before;
    await expect.poll(async () => before === (before = await picture()), "the picture rests").toBe(true);
    await figure.evaluate((lab, pair) => lab.setAttribute(...pair), [name, value]);
    await expect.poll(picture, name).not.toBe(before);
  }
});

test("a range plays by itself, and loops", async ({ page }) => {
  const inline = `<script type="application/json">${JSON.stringify(scenario)}</script>`;
  const figure = await post(
    page,
    'from="20" to="50" loop autoplay speed="2" panels="timeline transport" alt="A capsule climbs"',
    inline,
  );
  const ticks = async () =>
    (await page.evaluate("heard")).filter(({ type }) => type === "tick").map(({ tick }) => tick);
  await expect.poll(async () => (await ticks()).some((tick, at, all) => tick < all[at - 1])).toBe(true);
  expect((await ticks()).filter((tick) => tick < 20 || tick > 50)).toEqual([]);
  for (const part of ["stage", "timeline", "transport"]) await expect(figure.locator(`[part~=${part}]`)).toBeVisible();
  expect(await figure.ariaSnapshot()).toContain("A capsule climbs");
});

test("presets, posters, eager loading and errors", async ({ page }) => {
  const far = await post(page, 'preset="nav-patrol" loading="eager" class="far"');
  await hears(page, { type: "load" });
  expect((await far.evaluate((lab) => lab.frames())).map(({ mode }) => mode)).toContain("nav_walking");

  const poster = "data:image/gif;base64,R0lGODlhAQABAAAAACw=";
  await expect((await post(page, `poster="${poster}" class="far"`)).locator("img")).toHaveAttribute("src", poster);

  const broken = await post(page, "", '<script type="application/json">{"version": 1, "tick_rate": "fast"}</script>');
  await expect(broken.evaluate((lab) => lab.ready)).rejects.toThrow(/tick_rate/);
  await hears(page, { type: "error", message: expect.stringContaining("tick_rate") });
});
