// Turns a workload's shapes (centimetres, Z up) into the peers' space (metres, Y up).
export const RAD = Math.PI / 180;
export const toNative = ([x, y, z]) => ({ x: x / 100, y: z / 100, z: y / 100 });

const flatten = (points) => Float32Array.from(points.flatMap(([x, y, z]) => [x / 100, z / 100, y / 100]));

// Swapping Y and Z is a reflection, which reverses turns and windings. The peers' handling of
// internal edges needs a welded mesh that is wound to face up, and the terrains are both.
const geometry = {
  box: (shape) => ({ half: toNative(shape.size.map((side) => side / 2)) }),
  convex: (shape) => ({ points: flatten(shape.points) }),
  mesh: (shape) => ({
    points: flatten(shape.vertices),
    indices: Uint32Array.from(shape.triangles.flatMap((corners) => corners.toReversed())),
  }),
};

export const prepareLevel = (level) =>
  level.shapes.map((shape) => {
    const turn = ((shape.rotation?.yaw ?? 0) * RAD) / 2;
    return {
      type: shape.type,
      position: toNative(shape.center ?? [0, 0, 0]),
      rotation: { x: 0, y: -Math.sin(turn), z: 0, w: Math.cos(turn) },
      ...geometry[shape.type](shape),
    };
  });
