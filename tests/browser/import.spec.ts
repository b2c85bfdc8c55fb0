import { readFileSync } from "node:fs";
import { confirm, drop, param, paste, sees } from "./actions.js";
import { expect, stepScenario, test, WALKING } from "./harness.js";
import { sweeplab } from "./native.js";

const fixture = (name: string): string => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

/** One triangle, 20 m along each side, in a separate file. */
const TRIANGLE = [...new Uint8Array(new Float32Array([0, 0, 0, 0, 0, 20, 20, 0, 0]).buffer)];
const gltf = (uri: string, more: object = {}) =>
  JSON.stringify({
    asset: { version: "2.0" },
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri }],
    ...more,
  });

test("a dropped level is shown against the capsule, takes overrides, and can be walked", async ({ lab, page }) => {
  await lab.open();
  await drop(lab, ["<b>yard.obj", fixture("yard.obj")]);
  await sees(lab, "12 × 12 m, 0.4 m high");
  await sees(lab, "render mesh may differ");
  await expect(page.getByRole("heading", { name: "Import <b>yard.obj" })).toBeVisible();
  await page.getByLabel("Up axis").selectOption("Z");
  await sees(lab, "no walkable ground");
  await expect(page.getByRole("button", { name: "Import", exact: true })).toBeDisabled();
  await page.getByLabel("Up axis").selectOption("Y");
  await page.getByLabel("Unit").selectOption("Feet");
  await sees(lab, "3.66 × 3.66 m");
  await page.getByLabel("Unit").selectOption("Metres");
  await sees(lab, "12 × 12 m");
  await confirm(lab, "Import");
  const [x, y] = (await lab.frame()).position;
  await lab.hold("w", 0.5);
  const { position, mode } = await lab.frame();
  expect(mode).toBe("walking");
  expect(Math.hypot(position[0] - x, position[1] - y)).toBeGreaterThan(150);
});

test("a .gltf is read with the files dropped beside it, and pasted actors are a level too", async ({ lab }) => {
  await lab.open();
  await drop(lab, ["a b.bin", TRIANGLE], ["slab.gltf", gltf("data/a%20b.bin")]);
  await sees(lab, "1 shape, 1 triangle");
  await lab.click("button", "Cancel");
  await paste(lab, fixture("blockout.t3d"));
  await sees(lab, "SM_Statue");
  await confirm(lab, "Import");
  expect((await lab.frame()).position).toEqual([-300, -50, 90.15]);
});

test("a failed or cancelled import leaves the work as it was, and nothing is fetched", async ({ lab }) => {
  await lab.open();
  await lab.load(stepScenario(40, WALKING));
  await lab.seek(30);
  const [frames, saved] = [await lab.frames(), await lab.save()];
  const attempts: [string, string, string][] = [
    ["a.gltf", gltf("https://elsewhere.invalid/a.bin"), "outside the level's own folder"],
    ["b.gltf", gltf("b.bin"), "drop or choose it together with the .gltf"],
    ["c.gltf", gltf("c.bin", { extensionsRequired: ["KHR_draco_mesh_compression"] }), "requires Draco compression"],
    ["d.obj", "v 0 0 0\nf 1 2 3", "Line 2: there is no vertex 2"],
    ["e.obj", fixture("yard.obj"), "2 shapes"],
  ];
  for (const [name, text, message] of attempts) {
    await drop(lab, [name, text]);
    await sees(lab, message);
    await lab.click("button", "Cancel");
  }
  expect([await lab.frames(), await lab.save()]).toEqual([frames, saved]);
});

test("a large level keeps every triangle through a paste, a reset and a save", async ({ lab }) => {
  const side = 80,
    corner = (index: number) => `v ${index % side} ${(index % 7) / 50} ${Math.floor(index / side)}`;
  const cells = [...Array(side * (side - 1)).keys()].filter((index) => index % side < side - 1);
  const faces = cells.map((index) => `f ${index + 1} ${index + side + 1} ${index + side + 2} ${index + 2}`);
  await lab.open();
  await drop(lab, ["field.obj", [...[...Array(side * side).keys()].map(corner), ...faces].join("\n")]);
  await confirm(lab, "Import");
  await paste(lab, "MaxWalkSpeed=123");
  await confirm(lab, "Apply");
  await lab.click("button", "Reset");
  await lab.click("tab", "Open");
  const { level, characters } = JSON.parse(await lab.save());
  expect([level.builtin, level.shapes[0].triangles.length, characters[0].params]).toEqual([
    undefined,
    2 * cells.length,
    { max_walk_speed: 123 },
  ]);
});

test("pasted settings are listed, applied, copied back as C++ and undone", async ({ lab, page }) => {
  await lab.open();
  await lab.load(stepScenario(40));
  await paste(lab, fixture("character.txt"));
  await sees(lab, "Left at the class default");
  await expect(page.getByRole("list", { name: "Read", exact: true })).toContainText("MaxStepHeight 30 cm");
  await expect(page.getByRole("list", { name: "Ignored" })).toContainText("not modelled");
  await confirm(lab, "Apply");
  expect([await param(lab, "max_step_height"), (await lab.frame()).position]).toEqual([30, [100, -200, 98.15]]);

  await lab.click("tab", "Settings");
  await lab.click("button", "Copy as C++");
  await sees(lab, "Settings as C++");
  expect(await page.getByLabel("C++", { exact: true }).inputValue()).toContain(
    "GetCharacterMovement()->MaxStepHeight = 30.0f;",
  );
  await lab.click("button", "Close");

  await lab.click("button", "Paste from Unreal…");
  await lab.click("button", "Third-person template");
  await sees(lab, "700 cm/s");
  await confirm(lab, "Apply");
  expect([await param(lab, "max_step_height"), await param(lab, "jump_z_velocity")]).toEqual([45, 700]);
  await lab.click("button", "Undo");
  expect(await param(lab, "max_step_height")).toBe(30);

  await paste(lab, "BugItGo 900 0 700 -20 90 0");
  await confirm(lab, "Apply");
  expect(await lab.frame()).toMatchObject({ position: [900, 0, 138.15], yaw: 90 });
});

test("a log is a ghost whose first divergence is marked, until the settings match the game's", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.load(stepScenario(40, WALKING));
  const [download] = await Promise.all([page.waitForEvent("download"), lab.click("button", "Frames as CSV")]);
  const log = readFileSync(await download.path(), "utf8");
  expect(log.split("\n").slice(0, 2)).toEqual([
    "time,x,y,z,vx,vy,vz,yaw,mode,tick,view,character",
    "0,0,0,90.15,0,0,0,0,walking,0,authority,a",
  ]);

  await lab.load({ ...stepScenario(40, { ...WALKING, params: { max_step_height: 20 } }), name: "Too low" });
  await drop(lab, ["game.csv", log]);
  await sees(lab, /They first part at 0\.4\d* s/);
  await confirm(lab, "Go to the divergence");
  await lab.until(async () => /First divergence, 0\.4\d s: the game is [\d.]+ cm higher/.test(await lab.labels()));

  await paste(lab, "MaxStepHeight=45");
  await confirm(lab, "Apply");
  await lab.click("button", "Show the comparison…");
  await sees(lab, "The game stays within 1 cm of the run, over 121 positions");
});

test("a level that is built in a worker plays as it does natively, and survives a reset and a reload", async ({
  lab,
  page,
}) => {
  const side = 200;
  const vertices = Array.from({ length: side * side }, (_, at) => {
    const [x, y] = [at % side, Math.floor(at / side)];
    return [50 * x - 5000, 50 * y - 5000, Math.round(300 * Math.sin(x) * Math.cos(y)) / 100];
  });
  const triangles = [...vertices.keys()]
    .filter((at) => at % side < side - 1 && at < side * (side - 1))
    .flatMap((at) => [
      [at, at + 1, at + side + 1],
      [at, at + side + 1, at + side],
    ]);
  const large = {
    ...stepScenario(0, { ...WALKING, position: [0, 0, 100] }),
    level: { shapes: [{ type: "mesh", vertices, triangles }] },
  };
  const frames = sweeplab(["run", "-", "--frames"], JSON.stringify(large)).split("\n");
  await lab.open();
  await Promise.all([page.waitForEvent("worker"), lab.load(large)]);
  for (const next of [() => lab.click("button", "Reset"), () => page.reload().then(() => lab.ready()), () => {}]) {
    await lab.seek(100);
    expect(await lab.frame()).toEqual(JSON.parse(frames[100]!));
    await next();
  }
});
