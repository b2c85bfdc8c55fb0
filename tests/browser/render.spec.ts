// What the renderer asks of the GPU.
import type { Page } from "@playwright/test";
import { expect, stepScenario, test, WALKING } from "./harness.js";

declare global {
  interface Window {
    gpu: { live: number; draws: number; staticBytes: number; lineIndices: number; contexts: WebGL2RenderingContext[] };
  }
}

function countCalls(): void {
  const gpu: Window["gpu"] = (window.gpu = { live: 0, draws: 0, staticBytes: 0, lineIndices: 0, contexts: [] });
  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, (...args: never[]) => unknown>;
  // oxlint-disable-next-line unicorn/consistent-function-scoping -- This function is sent to the page by itself.
  const watch = (on: typeof gl, name: string, see: (args: never[], result: unknown) => void) => {
    on[name] = new Proxy(on[name]!, {
      apply(call, self, args: never[]) {
        const result = Reflect.apply(call, self, args);
        see(args, result);
        return result;
      },
    });
  };
  for (const kind of ["Buffer", "VertexArray", "Program", "Shader", "Texture", "Framebuffer"]) {
    watch(gl, `create${kind}`, () => gpu.live++);
    watch(gl, `delete${kind}`, () => gpu.live--);
  }
  watch(gl, "drawElementsInstanced", ([mode, count]) => {
    gpu.draws++;
    if (mode === WebGL2RenderingContext.LINES) gpu.lineIndices += count!;
  });
  watch(gl, "bufferData", ([, data, usage]) => {
    if (usage === WebGL2RenderingContext.STATIC_DRAW) gpu.staticBytes += (data! as Float32Array).byteLength;
  });
  watch(HTMLCanvasElement.prototype as never, "getContext", (_, context) => {
    if (context instanceof WebGL2RenderingContext) gpu.contexts.push(context);
  });
}

test.beforeEach(({ page }) => page.addInitScript(countCalls));

const count = (page: Page, what: "live" | "draws" | "staticBytes" | "lineIndices") =>
  page.evaluate((key) => window.gpu[key], what);
const EMBED = '<sweep-lab src="scenario.json" overlays="sweeps floor step-up" style="width: 500px"></sweep-lab>';

test("twenty elements share one context and one copy of a level, and leave nothing when removed", async ({
  lab,
  page,
}) => {
  await lab.embed(`<style>sweep-lab { position: fixed; top: 0; height: 200px }</style>${EMBED}`, stepScenario(40));
  await lab.ready();
  const [alone, picture] = [await count(page, "live"), await lab.picture()];
  await page.evaluate((markup) => document.body.insertAdjacentHTML("beforeend", markup.repeat(19)), EMBED);
  await lab.ready();
  expect(await page.evaluate(() => window.gpu.contexts.length)).toBe(1);
  expect(await count(page, "live")).toBe(alone);

  const first = await page.evaluateHandle(() => document.querySelector("sweep-lab")!);
  await page.evaluate(() => document.querySelectorAll("sweep-lab").forEach((each) => each.remove()));
  expect(await count(page, "live")).toBe(0);
  await first.evaluate((element) => document.body.append(element));
  await lab.until(async () => (await lab.picture()) === picture);
  expect(await count(page, "live")).toBe(alone);
});

test("the picture comes back after the context is lost", async ({ lab, page }) => {
  await lab.embed(EMBED, stepScenario(40));
  await lab.ready();
  const picture = await lab.picture();
  const extension = await page.evaluateHandle(() => window.gpu.contexts[0]!.getExtension("WEBGL_lose_context")!);
  const after = (action: "loseContext" | "restoreContext", event: string) =>
    extension.evaluate(
      (loser, [method, name]) =>
        new Promise((resolve) => {
          window.gpu.contexts[0]!.canvas.addEventListener(name, () => setTimeout(resolve), { once: true });
          loser[method]();
        }),
      [action, event] as const,
    );
  await after("loseContext", "webglcontextlost");
  expect(await lab.picture()).not.toBe(picture);
  await after("restoreContext", "webglcontextrestored");
  const draws = await count(page, "draws");
  await lab.draw();
  expect(await count(page, "draws"), "it redraws unasked").toBeGreaterThan(draws);
  expect(await lab.picture()).toBe(picture);
});

test("draw calls do not grow with the sweeps shown", async ({ lab, page }) => {
  await lab.embed(EMBED, stepScenario(40, WALKING));
  await lab.ready();
  const drawsAt = async (tick: number) => {
    await page.evaluate((to) => document.querySelector("sweep-lab")!.seek(to), tick);
    await lab.wait(1);
    const before = await count(page, "draws");
    await lab.picture();
    return (await count(page, "draws")) - before;
  };
  for (const tick of [1, 30, 110]) expect(await drawsAt(tick)).toBeLessThanOrEqual(8);
});

test("a large mesh gets its edges between frames, and is not uploaded again when the level changes", async ({
  lab,
  page,
}) => {
  const side = 120;
  const vertices = Array.from({ length: side * side }, (_, at) => [(at % side) * 20, Math.floor(at / side) * 20, 0]);
  const triangles = vertices.flatMap((_, at) =>
    at % side < side - 1 && at < side * (side - 1)
      ? [
          [at, at + 1, at + side],
          [at + 1, at + side + 1, at + side],
        ]
      : [],
  );
  const level = (height: number) => {
    const scenario = stepScenario(height);
    return {
      ...scenario,
      level: { shapes: [...scenario.level.shapes, { type: "mesh", center: [0, 0, height], vertices, triangles }] },
    };
  };
  await lab.open();
  await lab.load(level(20));
  const [boxEdges, rim] = [2 * 12, 4 * (side - 1)];
  await lab.until(async () => {
    const before = await count(page, "lineIndices");
    await lab.picture();
    return (await count(page, "lineIndices")) - before === 2 * (boxEdges + rim);
  });
  const before = await count(page, "staticBytes");
  await lab.load(level(30));
  expect((await count(page, "staticBytes")) - before).toBeGreaterThan(0);
  expect((await count(page, "staticBytes")) - before).toBeLessThan(2000);
});
