import { expect, stepScenario, test, WALKING } from "./harness.js";

test("an embed waits, then plays, pauses and seeks on request", async ({ lab, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await lab.embed(
    '<sweep-lab src="scenario.json" overlays="sweeps floor step-up network"></sweep-lab>',
    stepScenario(40, WALKING),
  );
  await lab.ready();
  await lab.wait(0.3);
  expect(await lab.frames()).toMatchObject([{ tick: 0, view: "authority" }]);

  await page.evaluate(() => document.querySelector("sweep-lab")!.play());
  await lab.draw();
  await lab.wait(1);
  await page.evaluate(() => document.querySelector("sweep-lab")!.pause());
  await lab.wait(0.3);
  const played = await lab.frame();
  expect(played.position[2]).toBeCloseTo(130.15, 0);
  for (const tick of [900, 3, played.tick])
    await page.evaluate((to) => document.querySelector("sweep-lab")!.seek(to), tick);
  expect(await lab.frame()).toEqual(played);
  await expect(page.evaluate(() => document.querySelector("sweep-lab")!.seek(-1))).rejects.toThrow(/whole number/);
  expect(fetched.filter((url) => url.includes("panels"))).toEqual([]);
});

test("an embed has the keys only once it is clicked", async ({ lab, page }) => {
  await lab.embed('<sweep-lab src="scenario.json" autoplay style="width: 800px"></sweep-lab>', stepScenario(40));
  await lab.ready();
  await lab.hold("w", 0.3);
  expect((await lab.frame()).position[0]).toBe(0);
  await page.mouse.click(400, 200);
  await lab.hold("w", 0.3);
  expect((await lab.frame()).position[0]).toBeGreaterThan(50);
});

test("a malformed src rejects ready, and says why", async ({ lab, page }) => {
  await lab.embed('<sweep-lab src="scenario.json"></sweep-lab>', { ...stepScenario(40), tick_rate: "fast" });
  await expect(lab.ready()).rejects.toThrow(/tick_rate/);
  await lab.draw();
  await expect(page.getByRole("alert")).toContainText("tick_rate");
});

test("two embeds each get a picture from one WebGL context", async ({ lab, page }) => {
  await page.addInitScript(() => {
    const prototype = HTMLCanvasElement.prototype;
    prototype.getContext = new Proxy(prototype.getContext, {
      apply(getContext, canvas, args) {
        if (args[0] === "webgl2") document.title += "context";
        return Reflect.apply(getContext, canvas, args);
      },
    });
  });
  await lab.embed(
    '<div style="display: flex"><sweep-lab src="scenario.json"></sweep-lab><sweep-lab></sweep-lab></div>',
    stepScenario(40),
  );
  await lab.ready();
  const colours = await page
    .locator(".picture canvas")
    .evaluateAll((canvases: HTMLCanvasElement[]) =>
      canvases.map(
        (canvas) =>
          new Set(new Uint32Array(canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height).data.buffer))
            .size,
      ),
    );
  expect(colours).toHaveLength(2);
  expect(Math.min(...colours)).toBeGreaterThan(200);
  expect(await page.title()).toBe("context");
});

test("a level 20 km out looks the same as at the origin", async ({ lab, page }) => {
  const near = stepScenario(40);
  const shift = ([x, y, z]: number[]) => [x! + 1_900_000, y! - 600_000, z!];
  const far = {
    ...near,
    level: { shapes: near.level.shapes.map((shape) => ({ ...shape, center: shift(shape.center) })) },
    characters: [{ name: "a", position: shift([0, 0, 90.15]) }],
  };
  const pictures: string[] = [];
  for (const scenario of [near, far]) {
    await lab.embed('<sweep-lab src="scenario.json" style="width: 700px"></sweep-lab>', scenario);
    await lab.ready();
    pictures.push(await lab.picture());
  }
  expect(pictures[0]!.length, "the picture is not blank").toBeGreaterThan(20_000);
  const largestDifference = await page.evaluate(async (urls) => {
    const [a, b] = await Promise.all(
      urls.map(async (url) => {
        const image = await createImageBitmap(await (await fetch(url)).blob());
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
        context.drawImage(image, 0, 0);
        return context.getImageData(0, 0, image.width, image.height).data;
      }),
    );
    return a!.reduce((most, value, at) => Math.max(most, Math.abs(value - b![at]!)), 0);
  }, pictures);
  expect(largestDifference, "in levels of 255").toBeLessThan(8);
});
