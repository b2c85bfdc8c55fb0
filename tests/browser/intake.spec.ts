// What the page takes a file for, and the choices in a level's dialog.
import { readFileSync } from "node:fs";
import { confirm, drop, param, paste, sees } from "./actions.js";
import { expect, type Playground, stepScenario, test, WALKING } from "./harness.js";

const YARD = readFileSync(new URL("../fixtures/yard.obj", import.meta.url), "utf8");

/** A log of standing at the origin, at 10 Hz, and then of being 1 m away. */
const standing = (seconds: number, away = 0): string =>
  Array.from(
    { length: 10 * (seconds + away) + 1 },
    (_, row) => `LogTemp: t=${row / 10} X=${row > 10 * seconds ? 100 : 0} Y=0 Z=90.15`,
  ).join("\n");

const takenFor = (lab: Playground, use: string) =>
  lab.until(async () => {
    const choice = lab.page.getByLabel("Taken for", { exact: true });
    return (await choice.isVisible()) && (await choice.inputValue()) === use;
  });

async function savedShapes(lab: Playground): Promise<{ name: string; type: string }[]> {
  await lab.click("tab", "Open");
  return JSON.parse(await lab.save()).level.shapes;
}

test("each file is said to be what it was taken for, and can be opened as something else", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await drop(lab, ["game.txt", `LogTemp: MaxWalkSpeed=321\n${standing(2)}`]);
  await takenFor(lab, "a log of positions");
  await page.getByLabel("Taken for", { exact: true }).selectOption("settings");
  await confirm(lab, "Apply");
  expect(await param(lab, "max_walk_speed")).toBe(321);

  await drop(lab, ["tuning.json", '[["MaxWalkSpeed", "432.0"]]']);
  await takenFor(lab, "settings");
  await confirm(lab, "Apply");
  expect(await param(lab, "max_walk_speed")).toBe(432);

  await paste(lab, "time,x,y,z\n0,0,0,90\n0.1,oops,0,90\n0.2,0,0,90");
  await sees(lab, "Line 3: x is `oops`");
  await lab.click("button", "Close");

  await paste(lab, "Dear diary");
  await lab.click("button", "Open it as…");
  await lab.click("button", "a level");
  await sees(lab, "This is not a level");
});

test("archives and pictures are refused, in front of any dialog", async ({ lab, page }) => {
  await lab.open();
  await drop(lab, ["yard.obj", YARD]);
  await sees(lab, "2 shapes");
  const alert = page.getByRole("dialog").getByRole("alert");
  await drop(lab, ["bug.zip", [0x50, 0x4b, 3, 4, 0, 0, ...Buffer.from("Mass=5")]]);
  await lab.until(() => alert.getByText("bug.zip is an archive").isVisible());
  await drop(lab, ["shot", [0x89, ...Buffer.from("PNG\r\n\x1a\n\0\0\0\rIHDR x=1")]]);
  await lab.until(() => alert.getByText("shot is a picture or another binary file").isVisible());
});

test("files that are dropped together open in turn, and the others are named", async ({ lab }) => {
  await lab.open();
  await drop(lab, ["game.log", standing(2)], ["notes.txt", "Hello"], ["hero.ini", "Mass=77"], ["yard.obj", YARD]);
  await sees(lab, "Next: hero.ini (settings), game.log (a log of positions). Not used: notes.txt");
  await sees(lab, "2 shapes");
  await lab.click("button", "Import");
  await sees(lab, "77 kg");
  await lab.click("button", "Apply");
  await takenFor(lab, "a log of positions");
  expect(await param(lab, "mass")).toBe(77);
});

test("what C++ overrides is on show", async ({ lab, page }) => {
  await lab.open();
  const others = Array.from({ length: 12 }, (_, index) => `Health${index} = 1;`).join("\n");
  await paste(lab, `AHero::AHero() {\n${others}\nMove->Mass = 80;\n}\nvoid AHero::Carry() {\nMove->Mass = 120;\n}`);
  await sees(lab, "It holds only once Carry is called");
  await expect(page.getByRole("list", { name: "Read", exact: true })).toContainText("Mass 80 kg");
  await expect(page.getByText("Health11", { exact: true })).toBeVisible();
});

test("a log that outlasts the run is no agreement, and is compared again as the run grows", async ({ lab, page }) => {
  await lab.open();
  await lab.load({ ...stepScenario(40), duration: 0.5 });
  await drop(lab, ["game.log", standing(2, 1)]);
  await sees(lab, "Too little was compared to tell whether they agree: only 6 of the log's 31 positions");
  await expect(page.locator(".verdict")).not.toHaveClass(/tone-floor/);
  await confirm(lab, "Play with the ghost");
  await lab.wait(3);
  await lab.until(async () => (await lab.labels()).includes("First divergence, 2.10 s"));
});

test("a click or typed numbers set the spawn, and a click sets what meshes collide as", async ({ lab, page }) => {
  const spawn = () =>
    Promise.all([..."xyz"].map((axis) => page.getByLabel(`Spawn ${axis}`, { exact: true }).inputValue()));
  await lab.open();
  await drop(lab, ["yard.obj", YARD]);
  await sees(lab, "Guessed from the level's shape");
  const guessed = await spawn();
  const close = page.getByRole("img", { name: "Where the capsule starts" });
  const { width, height } = (await close.boundingBox())!;
  await close.click({ position: { x: width * 0.4, y: height * 0.7 } });
  await sees(lab, "On the ground under the point given");
  expect(await spawn()).not.toEqual(guessed);
  await page.getByLabel("Spawn x", { exact: true }).fill("9000");
  await page.keyboard.press("Enter");
  await sees(lab, "Choose another spawn");
  await lab.click("button", "Reset the spawn");
  await sees(lab, "Guessed from the level's shape");

  await lab.click("button", "One hull");
  await sees(lab, "Each collides as one hull: Step.");
  await page.getByText("Mesh by mesh").click();
  await page.getByLabel("Collision of Step").selectOption("A box");
  await sees(lab, "Each collides as a box: Step.");
  await confirm(lab, "Import");
  expect((await savedShapes(lab)).map(({ type }) => type)).toEqual(["mesh", "box"]);
});

test("one click in the editor makes stairs that stop a character into a ramp that it climbs", async ({ lab, page }) => {
  // A riser of 60 cm with a lip on the floor before it, so that its hull is a slope.
  const profile = [
    [200, 0],
    [400, 0],
    [400, 60],
    [3000, 60],
  ];
  const vertices = profile.flatMap(([x, z]) => [-200, 200].map((y) => [x, y, z]));
  const triangles = [0, 1, 2, 3, 4, 5].map((first) => [first, first + 1, first + 2]);
  const scenario = stepScenario(40, WALKING);
  const shapes = [scenario.level.shapes[0], { type: "mesh", name: "stairs", vertices, triangles }];
  await lab.open();
  await lab.load({ ...scenario, level: { shapes } });
  await lab.seek(100);
  expect((await lab.frame()).position[2]).toBeLessThan(91);
  await lab.click("tab", "Edit");
  await lab.until(() => page.getByLabel("Selection").isVisible());
  await page.getByLabel("Selection").selectOption("stairs (mesh)");
  await lab.click("button", "One hull");
  await lab.until(async () => (await lab.frame()).position[2] > 149);
  await lab.click("button", "Undo");
  expect((await savedShapes(lab))[1]!.type).toBe("mesh");
});
