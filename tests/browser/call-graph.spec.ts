// The code that ran, the map, and highlighting any function.
import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import type { SweepLabElement } from "../../www/sweep-lab.js";
import { expect, type Playground, stepScenario, test, WALKING } from "./harness.js";
import { sweeplab } from "./native.js";

const scenario = (name: string) => JSON.parse(readFileSync(`course/scenarios/${name}.json`, "utf8"));

const lights = (lab: Playground, code: string) =>
  lab.until(async () => (await lab.page.locator(".decides").allTextContents()).join().includes(code));

test("a picked line shows the Rust that decided it, and the arrows step through both", async ({ lab, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await lab.embed('<sweep-lab src="scenario.json" panels="why" tick="40"></sweep-lab>', stepScenario(47, WALKING));
  await lab.ready();
  const verdict = page.getByRole("button", { name: /^Blocked:/ });
  await lab.until(() => verdict.isVisible());
  expect(fetched.filter((url) => /step_up|pane-/.test(url))).toEqual([]);

  await verdict.click();
  await lights(lab, "height <= max_step_height");
  const source = page.getByRole("region", { name: "The code that ran" });
  await expect(source.getByRole("list", { name: "Its numbers" })).toContainText(/max_step_height 45.*height 47/);
  const line = Number((await source.locator("header").textContent())!.match(/step_up\.rs, line (\d+)/)![1]);
  expect(readFileSync("src/movement/step_up.rs", "utf8").split("\n")[line]).toContain("height <= max_step_height");

  await page.keyboard.press("ArrowUp");
  await lights(lab, "Purpose::StepDown");
  await expect(page.locator(".tree [aria-pressed=true]")).toContainText("Down sweep");
  await expect(page.locator(".tree [aria-pressed=true]")).toBeInViewport();
  await page.keyboard.press("ArrowLeft");
  await lights(lab, "Purpose::StepForward");
  await page.keyboard.press("Escape");
  await lab.until(() => source.isHidden());
});

test("what a script did is shown in the script, as text", async ({ lab, page }) => {
  const source = ["fn before_movement(dt) {", '  this.velocity = vec(50.0, 0.0, 0.0); // <img src="x">', "}"];
  await lab.embed('<sweep-lab src="scenario.json" panels="why" tick="2"></sweep-lab>', {
    ...stepScenario(40),
    script: { source },
  });
  await lab.ready();
  await lab.click("button", "The game's code");
  await lights(lab, source[1]!.trim());
  await expect(page.locator(".source header")).toContainText("The script, line 2");
});

test("highlight takes any function, by today's name or an older one", async ({ lab, page }) => {
  await lab.embed(
    '<sweep-lab src="scenario.json" overlays="network" panels="why" tick="38" highlight="ServerMove" autoplay></sweep-lab>',
    scenario("journey"),
  );
  await lab.ready();
  const picked = page.locator(".tree [aria-pressed=true]");
  await lab.until(() => picked.isVisible());
  await expect(picked).toContainText("ServerMovePacked");
  await expect(page.getByRole("combobox", { name: "View" })).toHaveValue("Server");
  const names = ["TickComponent", "SafeMoveUpdatedComponent", "CallServerMove", "MoveSmooth", "StepUp", "Nothing"];
  const found = await page
    .locator("sweep-lab")
    .evaluate((figure: SweepLabElement, all) => all.map((name) => figure.highlight(name)), names);
  expect(found).toEqual([true, true, true, true, false, false]);
});

test("the map lights each peer's calls, and follows a move to the other screen on a phone", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 780 });
  const journey = scenario("journey");
  await lab.embed('<sweep-lab src="scenario.json" overlays="network" panels="map" tick="31"></sweep-lab>', journey);
  await lab.ready();
  await lab.click("button", "Follow this move");
  const told = page.getByRole("group", { name: "The move’s journey" });
  await lab.until(() => told.isVisible());
  const route = [];
  for (let left = Number((await told.textContent())!.match(/1 of (\d+)/)![1]); left > 0; left--) {
    await expect(page.locator(".reached")).toBeInViewport();
    route.push(await page.locator(".reached code").textContent());
    await lab.click("button", "Next leg");
  }
  expect([...new Set(route)].join(" ")).toBe(
    "ConsumeInputVector SetMoveFor PerformMovement ServerMovePacked_ClientSend " +
      "MoveAutonomous ServerCheckClientError GatherCurrentMovement MoveResponsePacked_ServerSend " +
      "ClientAckGoodMove_Implementation OnRep_ReplicatedMovement PostNetReceiveLocationAndRotation SmoothClientPosition",
  );
  await expect(told).toContainText("Client B · 217 ms");

  // Every call outside the movement code is lit in its own lane, under the older names that the core gives.
  for (const [lane, view] of Object.entries({ owner: "A", server: "authority", onlooker: "B" })) {
    const { calls } = JSON.parse(
      sweeplab(["explain", "-", "--tick=44", `--view=${view}`, "--json"], JSON.stringify(journey)),
    );
    const lit = await page.locator(`.stop.${lane} .line:enabled`).allTextContents();
    const called = calls.filter(({ event }: { event: { type: string } }) => event.type === "enter");
    for (const text of lit) expect(called.map((call: { text: string }) => call.text)).toContain(text.match(/\w+/)![0]);
    for (const { text, older } of called)
      if (/Server|Client|Rep|Smooth/.test(text))
        expect(
          lit.find((each) => each.match(/\w+/)![0] === text),
          text,
        ).toContain(older ?? text);
  }
  const { violations } = await new AxeBuilder({ page })
    .include({ fromShadowDom: ["sweep-lab", ".map-page"] })
    .analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
});

test("in the playground the map follows play, and a change to the run ends a journey", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await lab.click("tab", "Why");
  await lab.click("button", "Map");
  await lab.click("button", "Follow this move");
  const told = page.getByRole("group", { name: "The move’s journey" });
  await lab.until(() => told.isVisible());
  const falling = page.getByRole("button", { name: "PhysFalling" }).first();
  await expect(falling).toBeDisabled();
  await lab.hold("Space", 0.2);
  await page.keyboard.press("p");
  await lab.draw();
  await expect(told).toBeHidden();
  await falling.click();
  await lights(lab, "Function::PhysFalling");
  await page.keyboard.press("Control+z");
  await lab.draw();
  await expect(page.locator(".source")).toBeHidden();
  await expect(falling).toBeDisabled();
});
