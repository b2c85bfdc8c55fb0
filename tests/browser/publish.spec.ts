// What the Embed dialog hands out, and the npm package, each used somewhere else.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview } from "vite";
import type { SweepLabElement } from "../../www/sweep-lab.js";
import { expect, type Playground, stepScenario, test, WALKING } from "./harness.js";

const NAME = '</script><img src=x onerror="alert(1)"> & <!--';

async function openDialog(lab: Playground): Promise<void> {
  await lab.open();
  await lab.load({ ...stepScenario(40, WALKING), name: NAME, presentation: { tick: 30 } });
  await lab.click("button", "Share");
  await lab.until(() => lab.page.getByRole("button", { name: "Embed…", disabled: false }).isVisible());
  await lab.click("button", "Embed…");
  await lab.until(() => lab.page.getByRole("dialog", { name: "Embed" }).isVisible());
  for (const [name, tick] of [
    ["First tick", "24"],
    ["Last tick", "36"],
  ])
    await lab.page.getByRole("spinbutton", { name }).fill(tick!);
  await lab.page.getByRole("combobox", { name: "Slider 1" }).focus();
  await lab.page.getByRole("combobox", { name: "Slider 1" }).selectOption("MaxStepHeight");
  await lab.draw();
}

const firstFrame = (element: SweepLabElement) =>
  element.ready.then(() => ({ ...element.frames()[0]!, alt: element.getAttribute("alt") }));

test("both snippets work in a post on another origin, and markup in a name stays text", async ({
  lab,
  page,
  visitor,
}) => {
  await openDialog(lab);
  const [element, iframe] = await Promise.all(
    [/^HTML/, /^Iframe/].map((name) => page.getByRole("textbox", { name }).inputValue()),
  );
  expect(element!.split("\n")).toHaveLength(2);
  expect(element).toMatch(/\/v\d+\.\d+\.\d+\/sweep-lab\.js/);
  const blog = createServer((_, response) =>
    response
      .setHeader("content-type", "text/html")
      .end(`<!doctype html><link rel="icon" href="data:,">${iframe}${element}`),
  );
  await new Promise<void>((resolve) => blog.listen(0, "127.0.0.1", resolve));
  const address = `http://127.0.0.1:${(blog.address() as AddressInfo).port}/`;
  const reader = await visitor(address);
  await reader.page.goto(address);
  for (const figure of [reader.page.locator("sweep-lab"), reader.page.frameLocator("iframe").locator("sweep-lab")]) {
    expect(await figure.evaluate(firstFrame)).toMatchObject({ tick: 24, alt: NAME });
  }
  await expect(reader.page.locator("img")).toHaveCount(0);
  blog.close();
});

test("the poster, the video and the offline page are what they say", async ({ lab, page, visitor }, info) => {
  await openDialog(lab);
  const save = async (name: string): Promise<string> => {
    await lab.until(() => page.getByRole("button", { name, disabled: false }).isVisible());
    const [download] = await Promise.all([page.waitForEvent("download"), lab.click("button", name)]);
    await download.saveAs(info.outputPath(download.suggestedFilename()));
    return info.outputPath(download.suggestedFilename());
  };
  const poster = readFileSync(await save("Save poster"));
  expect([poster.subarray(1, 4).toString(), poster.length > 10_000]).toEqual(["PNG", true]);

  const video = await page.evaluate(
    async (bytes) => {
      const player = Object.assign(document.createElement("video"), {
        src: URL.createObjectURL(new Blob([new Uint8Array(bytes)])),
      });
      await new Promise((resolve) => player.addEventListener("loadeddata", resolve));
      return { duration: player.duration, width: player.videoWidth };
    },
    [...readFileSync(await save("Save video"))],
  );
  expect(video.duration).toBeCloseTo(12 / 60, 1);
  expect(video.width).toBeGreaterThan(400);

  const reader = await visitor();
  await reader.page.context().setOffline(true);
  await reader.page.goto(`file://${await save("Save offline page")}`);
  expect(await reader.page.locator("sweep-lab").evaluate(firstFrame)).toMatchObject({ tick: 24, alt: NAME });
  await reader.until(() => reader.page.getByRole("slider", { name: "MaxStepHeight" }).isVisible());
  expect([await reader.page.title(), await reader.page.locator("img").count()]).toEqual([NAME, 0]);
});

test("the packed npm package runs in Node, and through a Vite build", async ({ visitor }, info) => {
  const root = join(tmpdir(), `sweeplab-user-${process.pid}-${info.testId}`);
  const installed = join(root, "node_modules/sweeplab");
  mkdirSync(installed, { recursive: true });
  // From a copy without the scripts, since older npm builds everything again even when told not to.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  mkdirSync(join(root, "source"));
  execFileSync("cp", ["-r", "dist", join(root, "source")]);
  writeFileSync(join(root, "source/package.json"), JSON.stringify(manifest));
  const packed = execFileSync("npm", ["pack", "--silent", "./source"], { cwd: root, encoding: "utf8" }).trim();
  execFileSync("tar", ["xzf", packed, "--strip-components=1", "-C", installed], { cwd: root });

  const scenario = JSON.stringify(stepScenario(40, WALKING));
  const program = `import { load } from "sweeplab/core"; const run = new (await load()).Simulation(${scenario}); run.step(60); console.log(String(run.position()[2]));`;
  expect(
    Number(execFileSync("node", ["--input-type=module", "-e", program], { cwd: root, encoding: "utf8" })),
  ).toBeCloseTo(130.15, 0);

  writeFileSync(
    join(root, "index.html"),
    '<!doctype html><link rel="icon" href="data:,"><script type="module">import "sweeplab";</script><sweep-lab preset="nav-patrol" sliders="max_walk_speed"></sweep-lab>',
  );
  await build({ root, configFile: false, logLevel: "error" });
  const server = await preview({
    root,
    configFile: false,
    preview: { host: "127.0.0.1", port: 0 },
    logLevel: "silent",
  });
  const address = server.resolvedUrls!.local[0]!;
  const reader = await visitor(address);
  await reader.open(address);
  await reader.until(() => reader.page.getByRole("slider", { name: "MaxWalkSpeed" }).isVisible());
  expect((await reader.frames()).some(({ mode }) => mode === "nav_walking")).toBe(true);
  await server.close();
  execFileSync("rm", ["-r", root]);
});
