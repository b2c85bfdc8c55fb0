// Rapier's KinematicCharacterController.
import R from "@dimforge/rapier3d-compat";

/** Metres. At 0.1 and under it misses 40 cm steps, and at 0.3 it misses 30 cm treads. */
const STEP_MIN_WIDTH = 0.2;

const describe = {
  box: (b) => R.ColliderDesc.cuboid(b.half.x, b.half.y, b.half.z),
  convex: (b) => R.ColliderDesc.convexHull(b.points),
  mesh: (b) => R.ColliderDesc.trimesh(b.points, b.indices, R.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED),
};

function addCharacter(world, dt, { position, radius, halfHeight, skin, stepHeight, maxSlope }) {
  const collider = world.createCollider(
    R.ColliderDesc.capsule(halfHeight - radius, radius).setTranslation(position.x, position.y, position.z),
  );
  const controller = world.createCharacterController(skin);
  controller.setMaxSlopeClimbAngle(maxSlope);
  controller.setMinSlopeSlideAngle(maxSlope);
  controller.enableAutostep(stepHeight, STEP_MIN_WIDTH, true);
  controller.enableSnapToGround(stepHeight);
  const minUp = Math.cos(maxSlope),
    delta = { x: 0, y: 0, z: 0 },
    moved = { x: 0, y: 0, z: 0 };
  const hit = new R.CharacterCollision(),
    here = { ...position },
    ray = new R.Ray(here, { x: 0, y: -1, z: 0 });

  // computedGrounded() holds on any slope short of vertical, so the contacts decide whether it is walkable.
  // With only steep ones, a ray tells a stair's edge (floor just below) from a steep slope.
  function onWalkableFloor(wasWalking) {
    const count = controller.numComputedCollisions();
    for (let i = 0; i < count; i++) if (controller.computedCollision(i, hit).normal1.y >= minUp) return true;
    if (!wasWalking) return false; // It is "grounded" from 5 cm up, so wait for the touchdown.
    return (
      count === 0 ||
      world.castRayAndGetNormal(ray, halfHeight + skin + stepHeight, true, undefined, undefined, collider)?.normal.y >=
        minUp
    );
  }

  return {
    position: here,
    walking: false,
    move(v, walking) {
      delta.x = v.x * dt;
      // Snap-to-ground keeps a walker down. Adding gravity makes it stall for single ticks, and can sink it.
      delta.y = walking ? 0 : v.y * dt;
      delta.z = v.z * dt;
      controller.computeColliderMovement(collider, delta);
      controller.computedMovement(moved);
      here.x += moved.x;
      here.y += moved.y;
      here.z += moved.z;
      collider.setTranslation(here);
      this.walking = controller.computedGrounded() && onWalkableFloor(walking);
    },
    teleport: (p) => collider.setTranslation(Object.assign(here, p)),
  };
}

function createWorld(bodies, dt) {
  const world = new R.World({ x: 0, y: -9.8, z: 0 });
  world.timestep = dt;
  for (const b of bodies) {
    const { x, y, z } = b.position;
    const body = world.createRigidBody(R.RigidBodyDesc.fixed().setTranslation(x, y, z).setRotation(b.rotation));
    world.createCollider(describe[b.type](b).setDensity(0), body);
  }
  world.step(); // Fills the broad phase, which queries use.
  return { addCharacter: (settings) => addCharacter(world, dt, settings), free: () => world.free() };
}

export async function load() {
  await R.init();
  return createWorld;
}
