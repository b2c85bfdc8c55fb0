// A three.js scene whose own meshes are the level. SweepLab only moves the capsule.
import { load } from "sweeplab/core";
import * as THREE from "three";

const { World } = await load();

// three.js has metres with Y up, and SweepLab centimetres with Z up. Swapping two axes also changes the handedness.
const toCore = ({ x, y, z }) => [100 * x, 100 * z, 100 * y];
const fromCore = ([x, y, z]) => new THREE.Vector3(x, z, y).divideScalar(100);

const scene = new THREE.Scene().add(
  new THREE.HemisphereLight(0xffffff, 0x556070, 2),
  new THREE.DirectionalLight().translateX(-0.5),
);
scene.background = new THREE.Color(0xeceff3);

function add(geometry, color, ...position) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color, flatShading: true }));
  mesh.position.set(...position);
  scene.add(mesh).updateMatrixWorld();
  return mesh;
}

function shapeOf({ geometry: { attributes, index }, matrixWorld }) {
  const vertex = (_, at) =>
    toCore(new THREE.Vector3().fromBufferAttribute(attributes.position, at).applyMatrix4(matrixWorld));
  return { type: "mesh", vertices: Array.from({ length: attributes.position.count }, vertex), triangles: index.array };
}

const level = [
  add(new THREE.BoxGeometry(40, 1, 40), 0xd9d6cc, 0, -0.5, 0),
  add(new THREE.BoxGeometry(4, 0.4, 3), 0x9fb2cc, 0, 0.2, -4),
  add(new THREE.ConeGeometry(4, 1.6, 7), 0x9cc0a8, -6, 0.8, -6),
];
const world = new World({ shapes: level.map(shapeOf) }, { rules: "unreal", record: true });
const liftMesh = add(new THREE.BoxGeometry(3, 0.2, 3), 0xe0a458, 4, 0, -4);
const lift = world.addShape({ type: "box", center: toCore(liftMesh.position), size: [300, 300, 20] });
const hero = world.spawn({ position: [0, 0, 90.15], params: { AirControl: 0.35 } });
const heroMesh = add(new THREE.CapsuleGeometry(0.34, 1.08), 0x1f5fc4, 0, 0, 0);

const held = new Set();
addEventListener("keydown", ({ code }) => held.add(code));
addEventListener("keyup", ({ code }) => held.delete(code));
const axis = (more, less) => held.has(more) - held.has(less);

const renderer = new THREE.WebGLRenderer({ antialias: true });
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight);
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

let last;
renderer.setAnimationLoop((now) => {
  // A tab that was hidden comes back with one very long frame.
  const dt = Math.min((now - (last ?? now)) / 1000, 0.1);
  last = now;
  liftMesh.position.y = 1 - Math.cos(world.time);
  world.moveShape(lift, { center: toCore(liftMesh.position) });
  hero.move({ move: [axis("KeyD", "KeyA"), axis("KeyS", "KeyW"), 0], jump: held.has("Space") }, dt);

  heroMesh.position.copy(fromCore(hero.position));
  camera.position.copy(heroMesh.position).add({ x: 0, y: 4, z: 9 });
  camera.lookAt(heroMesh.position);
  renderer.render(scene, camera);
  document.querySelector("output").value = `${hero.mode} at ${hero.position.map(Math.round).join(", ")}`;
});

// Drop the file on the playground to see every sweep of what was just played.
document.querySelector("button").addEventListener("click", ({ target }) => {
  const href = URL.createObjectURL(new Blob([JSON.stringify(world.toScenario())]));
  Object.assign(document.createElement("a"), { href, download: "session.json" }).click();
  target.blur();
});
