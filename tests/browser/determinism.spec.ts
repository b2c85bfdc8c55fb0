import type { Frame } from "../../www/sweep-lab.js";
import { allScenarios, nativeFrames } from "../js/scenarios.mjs";
import { expect, test } from "./harness.js";

/** Runs in the page. Gives the first place where core.js or the element differs from the native frames. */
async function firstDifference([text, nativeText]: string[]): Promise<string | undefined> {
  const bits = (frames: Frame[]) => JSON.stringify(frames, (_, value) => (Object.is(value, -0) ? "-0" : value));
  const ticks = [...Map.groupBy(JSON.parse(nativeText!) as Frame[], (frame) => frame.tick).values()].map(bits);

  const { Simulation, prepare } = await (await import(new URL("core.js", location.href).href)).load();
  const simulation = new Simulation(await prepare(text));
  for (const [tick, expected] of ticks.entries()) {
    if (bits(simulation.frames()) !== expected) return `core.js, at tick ${tick}`;
    simulation.step();
  }
  simulation.free();

  const element = document.createElement("sweep-lab");
  element.style.width = "100px";
  element.append(Object.assign(document.createElement("script"), { type: "application/json", textContent: text }));
  document.body.replaceChildren(element);
  await element.ready;
  // Every tick in order, and then back through the snapshots.
  const back = [0.9, 0.5, 0.1].map((share) => Math.floor(share * ticks.length));
  for (const tick of [...ticks.keys(), ...back]) {
    element.seek(tick);
    if (bits(element.frames()) !== ticks[tick]) return `the element, at tick ${tick}`;
  }
  return undefined;
}

test("core.js and the element give the native bits for every scenario", async ({ lab, page }) => {
  test.slow();
  await lab.embed("", {});
  await page.evaluate(async () => {
    // Nobody looks at these pictures.
    WebGL2RenderingContext.prototype.drawElementsInstanced = () => {};
    await customElements.whenDefined("sweep-lab");
  });
  for (const { file, text } of allScenarios()) {
    const nativeText = JSON.stringify(nativeFrames(file), (_, value) => (Object.is(value, -0) ? "-0" : value));
    expect(await page.evaluate(firstDifference, [text, nativeText]), file).toBeUndefined();
  }
});
