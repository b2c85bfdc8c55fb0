import type { Page } from "@playwright/test";
import { expect, stepScenario, test } from "./harness.js";

/** Runs a saved scenario on core.js, in the page. */
const replay = (page: Page, scenario: string, ticks: number) =>
  page.evaluate(
    async ([text, count]) => {
      const core: typeof import("../../www/core.js") = await import(new URL("core.js", location.href).href);
      const simulation = new (await core.load()).Simulation(text);
      simulation.step(count);
      return simulation.frames();
    },
    [scenario, ticks] as const,
  );

test("a saved scenario replays the play exactly, branch included", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await lab.hold("w", 0.6);
  await lab.hold("a", 0.4);
  await page.getByRole("slider", { name: "Tick" }).fill("20");
  await lab.click("button", "Play");
  await lab.hold("d", 0.9);
  const frames = await lab.frames();
  expect(frames[0]!.position[1]).toBeGreaterThan(300);
  expect(await replay(page, await lab.save(), frames[0]!.tick)).toEqual(frames);
});

test("a malformed file names the field, and leaves the run as it was", async ({ lab, page }) => {
  await lab.open();
  await lab.wait(1);
  const before = await lab.frames();
  await lab.openFile("broken.json", JSON.stringify(stepScenario(40, { position: "here" })));
  await lab.until(() => page.getByRole("alert").isVisible());
  await expect(page.getByRole("alert")).toContainText(/broken\.json.*characters\[0\]\.position/);
  expect(await lab.frames()).toEqual(before);
});

test("a dropped file opens, and markup in its names stays text", async ({ lab, page }) => {
  const markup = '<img src="x" id="injected">';
  const scenario = {
    ...stepScenario(40, { name: markup, owner: markup }),
    name: markup,
    description: markup,
    network: { clients: [{ name: markup }] },
  };
  await lab.open();
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.json"));
    document.querySelector("sweep-lab")!.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, JSON.stringify(scenario));
  await lab.until(() => page.getByRole("heading", { name: `Client ${markup}` }).isVisible());
  await lab.wait(0.3);
  for (const tab of ["Why", "Network", "Open"]) {
    await lab.click("tab", tab);
    await expect(page.getByRole("tabpanel")).toContainText(markup);
    await expect(page.locator("img")).toHaveCount(0);
  }
});

test("without WebGL there is a message, and the scenario can be saved", async ({ lab, page }) => {
  await page.addInitScript(() => {
    const prototype = HTMLCanvasElement.prototype;
    prototype.getContext = new Proxy(prototype.getContext, {
      apply: (getContext, canvas, args) => (args[0] === "2d" ? Reflect.apply(getContext, canvas, args) : null),
    });
  });
  await page.goto(lab.address);
  await expect(page.getByRole("alert")).toContainText("WebGL 2");
  expect(await replay(page, await lab.save(), 0)).toEqual(await lab.frames());
});

test("after a panic the play can be saved, and the run started again", async ({ lab, page }) => {
  // A panic reaches JavaScript as a trap. This makes the next step trap once `data-panic` is set.
  await page.addInitScript(() => {
    const instantiate = WebAssembly.Instance;
    Object.assign(WebAssembly, {
      async instantiate(module: WebAssembly.Module, imports: WebAssembly.Imports) {
        const instance = new instantiate(module, imports);
        const step = instance.exports.session_step as (...args: unknown[]) => unknown;
        const session_step = (...args: unknown[]) => {
          if (document.body.dataset.panic) throw new WebAssembly.RuntimeError("unreachable");
          return step(...args);
        };
        return Object.defineProperty(instance, "exports", { value: { ...instance.exports, session_step } });
      },
    });
  });
  await lab.open();
  await lab.load(stepScenario(40));
  await lab.hold("w", 0.6);
  await lab.hold("d", 0.2);
  const frames = await lab.frames();
  await page.evaluate(() => (document.body.dataset.panic = "now"));
  await lab.wait(0.2);
  await expect(page.getByRole("alert")).toContainText("The simulation stopped");
  expect(await replay(page, await lab.save(), frames[0]!.tick)).toEqual(frames);

  await page.evaluate(() => delete document.body.dataset.panic);
  await lab.click("button", "Start again");
  await lab.hold("w", 0.3);
  expect((await lab.frame()).velocity[0]).toBeGreaterThan(500);
});
