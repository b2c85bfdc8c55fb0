import { Box3, BufferAttribute, BufferGeometry, EdgesGeometry, Group, LineSegments, Mesh, type Object3D, Quaternion, Triangle, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { DQuat, ShapeMesh, ShapePose } from "../engine.js";
import { sub, type Vec } from "../vec.js";
import { edgeMaterial, faceMaterial } from "./level-materials.js";

/** Centimetres. Still shapes in one cell share a draw call and an origin near enough for single precision. */
const CELL = 20_000;
/** Degrees between two faces for their edge to be drawn. Terrain is curved, so it needs more. */
const CREASE = { solid: 8, mesh: 28 };
/** Finding the creases of a larger mesh would stall the page. */
const MAX_CREASED_TRIANGLES = 60_000;
/** Centimetres. A shape this wide both ways is painted as ground, so that the tops of other things stand out from it. */
const GROUND_WIDTH = 2000;

interface Geometry {
  faces: BufferGeometry;
  edges: BufferGeometry;
}

/** A shape's geometry, turned by `rotation` and then moved by `offset`. */
function geometryOf(shape: ShapeMesh, rotation: DQuat, offset: Vec): Geometry {
  const positions = new Float32Array(shape.positions.length);
  // Zero means flat: the shader then takes the face's own normal.
  const normals = new Float32Array(shape.positions.length);
  const [turn, shift, point] = [new Quaternion(...rotation), new Vector3(...offset), new Vector3()];
  for (let at = 0; at < positions.length; at += 3) {
    point.fromArray(shape.positions, at).applyQuaternion(turn);
    if (shape.kind === "sphere") point.clone().normalize().toArray(normals, at);
    point.add(shift).toArray(positions, at);
  }
  const faces = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setIndex(new BufferAttribute(shape.indices, 1));
  const size = new Box3().setFromArray(positions).getSize(new Vector3());
  // For each vertex: the shape's limits on the walkable slope, and whether it is the ground.
  const traits = [...shape.walkable_z_limits, Number(Math.min(size.x, size.y) >= GROUND_WIDTH)];
  faces.setAttribute("surface", new BufferAttribute(positions.map((_, at) => traits[at % 3]!), 3));
  const creased = shape.kind !== "sphere" && shape.indices.length / 3 <= MAX_CREASED_TRIANGLES;
  const edges = creased
    ? new EdgesGeometry(faces, shape.kind === "mesh" ? CREASE.mesh : CREASE.solid)
    : new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(), 3));
  faces.setIndex(new BufferAttribute(facingOutward(shape), 1));
  return { faces, edges };
}

/** Triangles wound so that the far sides can be culled, which halves the pixels shaded. A mesh gets both windings. */
function facingOutward({ kind, positions, indices }: ShapeMesh): Uint32Array {
  if (kind === "mesh") {
    const both = new Uint32Array(indices.length * 2);
    both.set(indices);
    both.set(indices.toReversed(), indices.length);
    return both;
  }
  const [inside, point, triangle] = [new Vector3(), new Vector3(), new Triangle()];
  for (let at = 0; at < positions.length; at += 3) inside.addScaledVector(point.fromArray(positions, at), 3 / positions.length);
  const wound = indices.slice();
  for (let at = 0; at < wound.length; at += 3) {
    [triangle.a, triangle.b, triangle.c].forEach((corner, each) => corner.fromArray(positions, wound[at + each]! * 3));
    if (!triangle.isFrontFacing(point.subVectors(inside, triangle.a))) wound.subarray(at, at + 3).reverse();
  }
  return wound;
}

/** A mesh's points may lie far from its pose, so its first vertex says where it really is. */
function cellOf(shape: ShapeMesh): Vec {
  const first = new Vector3(shape.positions[0], shape.positions[1], shape.positions[2]);
  first.applyQuaternion(new Quaternion(...shape.rotation)).add(new Vector3(...shape.position));
  return first.divideScalar(CELL).round().multiplyScalar(CELL).toArray();
}

interface Part {
  objects: (Object3D & { geometry: BufferGeometry })[];
  origin: Vec;
}

/** The level as the GPU holds it. */
export class LevelModel {
  readonly stillFaces = new Group();
  readonly root = new Group().add(this.stillFaces);
  readonly #still: Part[] = [];
  readonly #moving = new Map<number, Part>();

  constructor(shapes: ShapeMesh[]) {
    const cells = new Map<string, { origin: Vec; members: Geometry[] }>();
    shapes.forEach((shape, index) => {
      if (shape.moving) {
        this.#moving.set(index, this.#part(geometryOf(shape, [0, 0, 0, 1], [0, 0, 0]), shape.position, this.root));
        return;
      }
      const origin = cellOf(shape);
      const cell = cells.get(origin.join()) ?? { origin, members: [] };
      cells.set(origin.join(), cell);
      cell.members.push(geometryOf(shape, shape.rotation, sub(shape.position, origin)));
    });
    for (const { origin, members } of cells.values()) {
      const faces = mergeGeometries(members.map((member) => member.faces));
      const edges = mergeGeometries(members.map((member) => member.edges));
      this.#still.push(this.#part({ faces, edges }, origin, this.stillFaces));
    }
  }

  #part({ faces, edges }: Geometry, origin: Vec, parent: Group): Part {
    const [mesh, lines] = [new Mesh(faces, faceMaterial), new LineSegments(edges, edgeMaterial)];
    mesh.frustumCulled = lines.frustumCulled = false;
    parent.add(mesh);
    this.root.add(lines);
    return { objects: [mesh, lines], origin };
  }

  /** Places everything relative to the eye, with the moving shapes where one view has them. */
  place(eye: Vec, poses: ShapePose[]): void {
    for (const { objects, origin } of this.#still) {
      for (const object of objects) object.position.set(...sub(origin, eye));
    }
    for (const pose of poses) {
      for (const object of this.#moving.get(pose.shape)?.objects ?? []) {
        object.position.set(...sub(pose.position, eye));
        object.quaternion.set(...pose.rotation);
      }
    }
  }

  /** Frees the GPU's copy. Drawing it again uploads it again. */
  dispose(): void {
    for (const { objects } of [...this.#still, ...this.#moving.values()]) {
      for (const object of objects) object.geometry.dispose();
    }
  }
}
