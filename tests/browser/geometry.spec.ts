// The page's own geometry, which needs no browser.
import { expect, test } from "@playwright/test";
import type { ShapeMesh } from "../../www/engine/index.js";
import { creases } from "../../www/render/creases.js";
import { Declutter, overlap } from "../../www/render/declutter.js";
import { Lens, meetPlane } from "../../www/render/lens.js";
import { outlines, slice } from "../../www/overlays/section/slice.js";

const BOUNDS = { x: 0, y: 0, width: 400, height: 300 };

test("crowded labels keep clear of each other and of the character, and the most important stays", () => {
  const character = { x: 170, y: 80, width: 60, height: 140 };
  const requests = Array.from({ length: 40 }, (_, index) => ({
    key: String(index),
    x: 180 + ((index * 7) % 40),
    y: 150 + ((index * 13) % 70),
    width: 90,
    height: 22,
    priority: index,
    pinned: false,
  }));
  const placed = new Declutter().place(requests, BOUNDS, [character]);
  expect(placed.length).toBeGreaterThan(5);
  expect(placed.length).toBeLessThan(requests.length);
  expect(placed.map(({ request }) => request.key)).toContain("39");
  for (const { box } of placed) {
    expect([character, ...placed.map((other) => other.box)].filter((other) => overlap(box, other))).toEqual([box]);
  }
});

test("looking along X, Y is to the right and Z is up", () => {
  const lens = new Lens({ focus: [0, 0, 0], yaw: 0, pitch: 0, distance: 500, fov: 40 }, BOUNDS);
  expect(lens.project([0, 50, 0])!.x).toBeGreaterThan(200);
  expect(lens.project([0, 0, 50])!.y).toBeLessThan(150);
  expect(lens.project([-600, 0, 0])).toBeUndefined();
});

test("the ray through a point's pixel meets the point", () => {
  const lens = new Lens(
    { focus: [1_900_000, 40, 0], yaw: 70, pitch: 25, distance: 800, fov: 36 },
    { x: 300, y: 20, width: 200, height: 500 },
  );
  const point = [1_900_090, -75, 33] as const;
  const { x, y } = lens.project(point)!;
  meetPlane(lens.ray(x, y), point, [0, 0, 1])!.forEach((value, axis) => expect(value).toBeCloseTo(point[axis]!, 6));
  expect(meetPlane(lens.ray(x, y), [0, 0, 5000], [0, 0, 1])).toBeUndefined();
});

test("a fold gets a line and a flat seam does not, whatever the winding or sharing of vertices", () => {
  const lines = (lift: number, second: number[]) => {
    const positions = new Float64Array([0, 0, 0, 9, 0, 0, 0, 9, 0, 9, 0, 0, 0, 9, 0, 9, 9, lift]);
    const search = creases(positions, new Uint32Array([0, 1, 2, ...second, 0, 0, 1]), 28);
    return search.next().value!.length / 2;
  };
  for (const second of [
    [1, 5, 2],
    [2, 5, 1],
    [3, 5, 4],
    [4, 5, 3],
  ])
    expect([lines(1, second), lines(9, second)]).toEqual([4, 5]);
});

test("an outline that is not convex is followed round", () => {
  const corners = [
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 2],
    [9, 2],
    [9, 0],
  ] as const;
  const segments = [3, 0, 4, 2, 1, 5].map((at): [(typeof corners)[number], (typeof corners)[number]] => [
    corners[at]!,
    corners[(at + 1) % 6]!,
  ]);
  expect(outlines({ solid: true, segments })).toEqual([[corners[5], ...corners]]);
});

test("the section cuts a shape where it now is", () => {
  const ramp: ShapeMesh = {
    name: undefined,
    kind: "mesh",
    moving: true,
    position: [0, 0, 0],
    rotation: [0, 0, 0, 1],
    can_step_up_on: true,
    walkable_z_limits: [0, 1],
    positions: new Float64Array([0, -10, 0, 0, 10, 0, 40, 0, 20]),
    indices: new Uint32Array([0, 1, 2]),
  };
  const halfTurn = {
    shape: 0,
    position: [100, 0, 5] as [number, number, number],
    rotation: [0, 0, 1, 0] as [number, number, number, number],
  };
  const [profile] = slice([ramp], [halfTurn], { origin: [90, 5, 0], along: [1, 0, 0], reach: 50 });
  expect(profile!.segments[0]!.toSorted((a, b) => a[0] - b[0])).toEqual([
    [-10, 15],
    [10, 5],
  ]);
  expect(slice([ramp], [halfTurn], { origin: [900, 5, 0], along: [1, 0, 0], reach: 50 })).toEqual([]);
});
