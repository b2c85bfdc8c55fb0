// Jolt's CharacterVirtual with ExtendedUpdate, set up like the package's character_virtual example.
const STATIC = 0,
  MOVING = 1;

let J, vec, rvec, quat, holdStill;
const V = (x, y, z) => (vec.Set(x, y, z), vec);
const P = ({ x, y, z }) => (rvec.Set(x, y, z), rvec);
const Q = ({ x, y, z, w }) => (quat.Set(x, y, z, w), quat);

const describe = {
  box: ({ half: h }) => new J.BoxShapeSettings(V(h.x, h.y, h.z), Math.min(0.05, h.x, h.y, h.z)),
  convex({ points: p }) {
    const settings = new J.ConvexHullShapeSettings();
    for (let i = 0; i < p.length; i += 3) settings.mPoints.push_back(V(p[i], p[i + 1], p[i + 2]));
    return settings;
  },
  mesh({ points, indices }) {
    // Straight into wasm memory, as the others get theirs. An IndexedTriangle is 3 indices, a material and user data.
    const settings = new J.MeshShapeSettings(),
      count = indices.length / 3;
    settings.mTriangleVertices.resize(points.length / 3);
    settings.mIndexedTriangles.resize(count);
    J.HEAPF32.set(points, J.getPointer(settings.mTriangleVertices.at(0)) / 4);
    const heap = J.HEAPU32,
      start = J.getPointer(settings.mIndexedTriangles.at(0)) / 4;
    for (let t = 0; t < count; t++)
      for (let k = 0; k < 5; k++) heap[start + 5 * t + k] = k < 3 ? indices[3 * t + k] : 0;
    settings.Sanitize();
    return settings;
  },
};

function createInterface(maxBodies) {
  const pairs = new J.ObjectLayerPairFilterTable(2),
    layers = new J.BroadPhaseLayerInterfaceTable(2, 2);
  pairs.EnableCollision(STATIC, MOVING);
  pairs.EnableCollision(MOVING, MOVING);
  for (const layer of [STATIC, MOVING]) layers.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
  const settings = new J.JoltSettings();
  settings.mMaxBodies = maxBodies;
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
  const jolt = new J.JoltInterface(settings);
  J.destroy(settings);
  return jolt;
}

/** The example's way to keep an idle character from creeping down a slope. */
function createListener() {
  const listener = new J.CharacterContactListenerJS();
  for (const kind of ["Contact", "CharacterContact"]) {
    listener[`On${kind}Validate`] = () => true;
    for (const event of ["Added", "Persisted", "Removed", "Solve"]) listener[`On${kind}${event}`] = () => {};
  }
  listener.OnAdjustBodyVelocity = () => {};
  listener.OnContactSolve = (
    character,
    _body,
    _sub,
    _point,
    normal,
    contactVelocity,
    _material,
    _velocity,
    newVelocity,
  ) => {
    const steep = J.wrapPointer(character, J.CharacterVirtual).IsSlopeTooSteep(J.wrapPointer(normal, J.Vec3));
    if (!steep && J.wrapPointer(contactVelocity, J.Vec3).IsNearZero()) J.wrapPointer(newVelocity, J.Vec3).Set(0, 0, 0);
  };
  return listener;
}

function addCharacter(jolt, own, dt, { position, radius, halfHeight, skin, stepHeight, maxSlope, gravity }) {
  const system = jolt.GetPhysicsSystem(),
    allocator = jolt.GetTempAllocator();
  const broadFilter = own(new J.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), MOVING));
  const layerFilter = own(new J.DefaultObjectLayerFilter(jolt.GetObjectLayerPairFilter(), MOVING));
  const bodyFilter = own(new J.BodyFilter()),
    shapeFilter = own(new J.ShapeFilter());
  const ray = own(new J.RRayCast()),
    raySettings = own(new J.RayCastSettings()),
    rayHit = own(new J.CastRayClosestHitCollisionCollector());
  const settings = own(new J.CharacterVirtualSettings());
  settings.mShape = new J.CapsuleShape(halfHeight - radius, radius);
  settings.mShapeOffset = V(0, halfHeight, 0);
  settings.mSupportingVolume = own(new J.Plane(V(0, 1, 0), -radius));
  settings.mMaxSlopeAngle = maxSlope;
  settings.mCharacterPadding = skin;
  settings.mBackFaceMode = J.EBackFaceMode_CollideWithBackFaces;
  settings.mEnhancedInternalEdgeRemoval = true; // It is also faster on terrain.
  const lift = halfHeight + skin,
    feet = (p) => P({ ...p, y: p.y - lift }); // Jolt raises the shape by its padding.
  const character = own(new J.CharacterVirtual(settings, feet(position), Q({ x: 0, y: 0, z: 0, w: 1 }), system));
  const refresh = () => character.RefreshContacts(broadFilter, layerFilter, bodyFilter, shapeFilter, allocator);
  refresh();
  const update = own(new J.ExtendedUpdateSettings()),
    down = own(new J.Vec3(0, -gravity, 0)),
    here = { ...position };
  update.mWalkStairsStepUp = V(0, stepHeight, 0);
  update.mStickToFloorStepDown = V(0, -stepHeight, 0);

  // A stair's edge can read as steep ground. A ray tells it from a steep slope.
  function floorBelow() {
    ray.mOrigin = P(here);
    ray.mDirection = V(0, -lift - stepHeight, 0);
    rayHit.Reset();
    system.GetNarrowPhaseQuery().CastRay(ray, raySettings, rayHit, broadFilter, layerFilter, bodyFilter, shapeFilter);
    if (!rayHit.HadHit()) return false;
    const { mBodyID, mSubShapeID2, mFraction } = rayHit.mHit,
      body = system.GetBodyLockInterfaceNoLock().TryGetBody(mBodyID);
    return !character.IsSlopeTooSteep(body.GetWorldSpaceSurfaceNormal(mSubShapeID2, ray.GetPointOnRay(mFraction)));
  }

  return {
    position: here,
    walking: false,
    move({ x, y, z }, walking) {
      // Attached only while idle, so that a moving character pays for no calls into JavaScript.
      character.SetListener(walking && x === 0 && z === 0 ? holdStill : 0);
      character.SetLinearVelocity(V(x, walking ? -gravity * dt : y, z));
      character.ExtendedUpdate(dt, down, update, broadFilter, layerFilter, bodyFilter, shapeFilter, allocator);
      const p = character.GetPosition();
      here.x = p.GetX();
      here.y = p.GetY() + lift;
      here.z = p.GetZ();
      const state = character.GetGroundState();
      this.walking =
        state === J.EGroundState_OnGround || (walking && state === J.EGroundState_OnSteepGround && floorBelow());
    },
    teleport(p) {
      character.SetPosition(feet(Object.assign(here, p)));
      refresh();
    },
  };
}

function createWorld(bodies, dt) {
  const jolt = createInterface(bodies.length + 16),
    system = jolt.GetPhysicsSystem(),
    api = system.GetBodyInterface();
  const owned = [jolt],
    own = (object) => (owned.unshift(object), object);
  for (const b of bodies) {
    const shape = describe[b.type](b),
      result = shape.Create();
    if (result.HasError()) throw new Error(`Jolt refused a ${b.type}: ${result.GetError().c_str()}`);
    const settings = new J.BodyCreationSettings(
      result.Get(),
      P(b.position),
      Q(b.rotation),
      J.EMotionType_Static,
      STATIC,
    );
    api.AddBody(api.CreateBody(settings).GetID(), J.EActivation_DontActivate);
    result.Clear();
    J.destroy(settings);
    J.destroy(shape);
  }
  system.OptimizeBroadPhase();
  return {
    addCharacter: (settings) => addCharacter(jolt, own, dt, settings),
    free: () => owned.forEach((object) => J.destroy(object)),
  };
}

/** Only the multithread build has SIMD, and a page needs cross-origin isolation for it. It is given no worker threads. */
export async function load({ simd = false }) {
  J = await (await import(simd ? "jolt-physics/wasm-multithread" : "jolt-physics/wasm")).default();
  [vec, rvec, quat, holdStill] = [new J.Vec3(), new J.RVec3(), new J.Quat(), createListener()];
  return createWorld;
}
