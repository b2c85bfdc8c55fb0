// PhysX's PxCapsuleController. Its meshes have one side, which is all that terrain needs.
import { readFileSync } from "node:fs";
import PhysX from "physx-js-webidl";

let X, top, scale, cooking, physics, material, dispatcher;

/** The npm build targets browsers only. Its files run unchanged here, with a page's globals mocked while it starts. */
function instantiate() {
  const wasmBinary = readFileSync(new URL("node_modules/physx-js-webidl/physx-js-webidl.wasm", import.meta.url));
  const real = Object.getOwnPropertyDescriptor(globalThis, "process");
  globalThis.window = globalThis;
  delete globalThis.process;
  try {
    return PhysX({ wasmBinary, print: console.error });
  } finally {
    Object.defineProperty(globalThis, "process", real);
    delete globalThis.window;
  }
}

function set(target, { x, y, z }) {
  target.x = x;
  target.y = y;
  target.z = z;
  return target;
}

/** Copies triples into wasm memory for a PxBoundedData, and gives the pointer to free. */
function upload(bounded, array) {
  const pointer = X["_webidl_malloc"](array.byteLength);
  X.HEAPU8.set(new Uint8Array(array.buffer), pointer);
  Object.assign(bounded, { count: array.length / 3, stride: 12, data: pointer });
  return pointer;
}

const describe = {
  box: ({ half: h }) => new X.PxBoxGeometry(h.x, h.y, h.z),
  convex(b, { own, keep }) {
    const desc = own(new X.PxConvexMeshDesc()),
      points = upload(desc.points, b.points);
    desc.flags.raise(X.PxConvexFlagEnum.eCOMPUTE_CONVEX);
    const mesh = keep(top.CreateConvexMesh(cooking, desc));
    X["_webidl_free"](points);
    return new X.PxConvexMeshGeometry(mesh);
  },
  mesh(b, { own, keep }) {
    const desc = own(new X.PxTriangleMeshDesc());
    const buffers = [upload(desc.points, b.points), upload(desc.triangles, b.indices)];
    const mesh = keep(top.CreateTriangleMesh(cooking, desc));
    buffers.forEach((pointer) => X["_webidl_free"](pointer));
    return new X.PxTriangleMeshGeometry(mesh);
  },
};

function createController(
  { own, keep, manager },
  report,
  { position, radius, halfHeight, skin, stepHeight, maxSlope },
) {
  const desc = own(new X.PxCapsuleControllerDesc());
  set(desc.position, position);
  desc.radius = radius;
  desc.height = 2 * (halfHeight - radius);
  desc.contactOffset = skin;
  desc.stepOffset = stepHeight;
  desc.slopeLimit = Math.cos(maxSlope);
  desc.climbingMode = X.PxCapsuleClimbingModeEnum.eCONSTRAINED; // eEASY climbs 60 cm.
  desc.nonWalkableMode = X.PxControllerNonWalkableModeEnum.ePREVENT_CLIMBING;
  desc.material = material;
  desc.reportCallback = report;
  return keep(manager.createController(desc));
}

function addCharacter(world, dt, settings) {
  const { own, scene } = world,
    { position, halfHeight, skin, stepHeight, maxSlope, gravity } = settings;
  const { ePREVENT_CLIMBING, ePREVENT_CLIMBING_AND_FORCE_SLIDING } = X.PxControllerNonWalkableModeEnum;
  const DOWN = X.PxControllerCollisionFlagEnum.eCOLLISION_DOWN;
  const vec = own(new X.PxVec3()),
    wide = own(new X.PxExtendedVec3()),
    straightDown = own(new X.PxVec3(0, -1, 0));
  const rayHits = own(new X.PxRaycastBuffer10()),
    filters = own(new X.PxControllerFilters());
  const minUp = Math.cos(maxSlope),
    here = { ...position };
  let sliding = false,
    floorUp; // The flattest contact of a move.
  const report = own(new X.PxUserControllerHitReportImpl());
  report.onControllerHit = report.onObstacleHit = () => {};
  report.onShapeHit = (pointer) => {
    floorUp = Math.max(floorUp, X.wrapPointer(pointer, X.PxControllerShapeHit).worldNormal.y);
  };
  const controller = createController(world, report, settings);
  const teleport = (p) => controller.setPosition(set(wide, Object.assign(here, p)));

  // eCOLLISION_DOWN holds on any slope. After only steep contacts, a ray from just under the capsule tells
  // a stair's edge (floor just below) from a steep slope.
  function floorBelow() {
    set(vec, here).y = here.y - halfHeight - 1e-3;
    if (!scene.raycast(vec, straightDown, stepHeight + skin, rayHits)) return false;
    const hits = Array.from({ length: rayHits.getNbAnyHits() }, (_, i) => rayHits.getAnyHit(i));
    return hits.reduce((a, b) => (b.distance < a.distance ? b : a)).normal.y >= minUp;
  }

  return {
    position: here,
    walking: false,
    teleport,
    move(v, walking) {
      // Forced sliding stops a walker dead at steep slopes and tall steps. Without it, a faller sticks to them.
      if (sliding === walking)
        controller.setNonWalkableMode(walking ? ePREVENT_CLIMBING : ePREVENT_CLIMBING_AND_FORCE_SLIDING);
      sliding = !walking;
      // PhysX has no snap to ground. While walking, push down by a step, and take that back if it finds nothing.
      const snap = walking ? stepHeight : 0;
      vec.x = v.x * dt;
      vec.y = walking ? -snap - gravity * dt * dt : v.y * dt;
      vec.z = v.z * dt;
      floorUp = -1;
      const startY = here.y,
        landed = controller.move(vec, 1e-5, dt, filters).isSet(DOWN);
      set(here, controller.getPosition());
      if (snap && !landed && here.y < startY) teleport({ y: Math.min(startY, here.y + snap) });
      this.walking = landed && (floorUp >= minUp || (walking && floorBelow()));
    },
  };
}

function createWorld(bodies, dt) {
  const owned = [],
    resources = [],
    own = (object) => (owned.push(object), object);
  const keep = (resource) => {
    if (!X.getPointer(resource)) throw new Error("PhysX refused a shape or controller");
    resources.unshift(resource);
    return resource;
  };
  const sceneDesc = own(new X.PxSceneDesc(scale)),
    pose = own(new X.PxTransform(X.PxIDENTITYEnum.PxIdentity));
  const flags = own(new X.PxShapeFlags(X.PxShapeFlagEnum.eSCENE_QUERY_SHAPE | X.PxShapeFlagEnum.eSIMULATION_SHAPE));
  sceneDesc.cpuDispatcher = dispatcher;
  sceneDesc.filterShader = top.DefaultFilterShader();
  const scene = keep(physics.createScene(sceneDesc));
  for (const b of bodies) {
    set(pose.p, b.position);
    set(pose.q, b.rotation).w = b.rotation.w;
    const actor = keep(physics.createRigidStatic(pose));
    actor.attachShape(keep(physics.createShape(own(describe[b.type](b, { own, keep })), material, true, flags)));
    scene.addActor(actor);
  }
  scene.simulate(dt);
  scene.fetchResults(true);
  scene.forceDynamicTreeRebuild(true, true);
  const world = { own, keep, scene, manager: keep(top.CreateControllerManager(scene)) };
  return {
    addCharacter: (settings) => addCharacter(world, dt, settings),
    free() {
      resources.forEach((resource) => resource.release());
      owned.forEach((object) => X.destroy(object));
    },
  };
}

export async function load() {
  X = await instantiate();
  top = X.PxTopLevelFunctions.prototype;
  scale = new X.PxTolerancesScale();
  cooking = new X.PxCookingParams(scale);
  cooking.suppressTriangleMeshRemapTable = true;
  const foundation = top.CreateFoundation(
    top.PHYSICS_VERSION,
    new X.PxDefaultAllocator(),
    new X.PxDefaultErrorCallback(),
  );
  physics = top.CreatePhysics(top.PHYSICS_VERSION, foundation, scale);
  material = physics.createMaterial(0.5, 0.5, 0);
  dispatcher = top.DefaultCpuDispatcherCreate(0);
  return createWorld;
}
