// Meshes, rotations and levels as three.js holds them.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as three from "three";
import { loadWary, partsOf, trianglesOf } from "wary";
import { standoff, wary } from "./support.js";

const along = (x) => new three.Matrix4().makeTranslation(x, 0, 0);
const plane = (x = 0) => new three.PlaneGeometry().rotateY(Math.PI / 2).translate(x, 0, 0);

/** Where along x the triangles' corners are. */
function places(source) {
  const { vertices, indices } = trianglesOf(source);
  return [...new Set(Array.from(indices, (index) => Math.round(100 * vertices[3 * index]) / 100 + 0))];
}

test("a BatchedMesh has each live instance, of its own geometry, in its place", () => {
  const batch = new three.BatchedMesh(8, 100, 200);
  const [near, far] = [batch.addGeometry(plane(), 20, 30), batch.addGeometry(plane(0.5))];
  [near, far, far, near].forEach((geometry, i) => batch.setMatrixAt(batch.addInstance(geometry), along(10 * i)));
  batch.deleteInstance(1);
  batch.position.x = 1;
  assert.deepEqual(places(batch), [1, 21.5, 31]);
  assert.equal(trianglesOf(batch).vertices.length, 3 * 4 * 3);
});

test("a skinned mesh is where its bones hold it, even if they are elsewhere in the scene", () => {
  const geometry = plane(1)
    .setAttribute("skinIndex", new three.Uint16BufferAttribute(new Array(16).fill(0), 4))
    .setAttribute("skinWeight", new three.Float32BufferAttribute(new Array(4).fill([1, 0, 0, 0]).flat(), 4));
  const [mesh, bone] = [new three.SkinnedMesh(geometry), new three.Bone()];
  mesh.bind(new three.Skeleton([bone]));
  new three.Group().add(mesh).scale.setScalar(9);
  bone.position.x = 4;
  assert.deepEqual(places(mesh), [5]);
});

test("morph targets are applied, also those of each instance", () => {
  const geometry = plane();
  geometry.morphAttributes.position = [plane(8).attributes.position];
  const [mesh, instanced] = [new three.Mesh(geometry), new three.InstancedMesh(geometry, undefined, 2)];
  [0.25, 0.5].forEach((weight, i) => {
    mesh.morphTargetInfluences[0] = weight;
    instanced.setMorphAt(i, mesh);
  });
  assert.deepEqual([places(mesh), places(instanced)], [[4], [2, 4]]);
});

test("a bare geometry is read within its draw range, however it is stored", () => {
  const rows = [51, 102, 255].flatMap((x) => [7, x, 0, 0, 7, x, 255, 0, 7, x, 0, 255]);
  const position = new three.InterleavedBufferAttribute(
    new three.InterleavedBuffer(new Uint8Array(rows), 4),
    3,
    1,
    true,
  );
  const geometry = new three.BufferGeometry().setAttribute("position", position);
  geometry.setDrawRange(3, 3);
  assert.deepEqual([places(geometry), places(new three.Mesh(geometry))], [[0.4], [0.4]]);

  const { world } = standoff();
  world.addOccluder({ mesh: world.addMesh(plane(2)) });
  assert.equal(world.castRays([{ from: [0, 0.1, 0.2], to: [8, 0.1, 0.2] }])[0].fraction, 0.25);
  assert.throws(() => world.addMesh({ scene: new three.Group() }), /the mesh is {scene}, but must be .*gltf\.scene/);
});

test("a rotation is not taken for a direction, nor an Euler for a quaternion", () => {
  const { world, guard } = standoff();
  const { rotation, quaternion } = new three.Object3D().rotateY(1);
  assert.throws(() => guard.move(null, rotation), /facing is an Euler, but must be a direction/);
  assert.throws(() => world.addActor({ facing: quaternion }), /facing is a quaternion/);
  assert.throws(() => guard.set({ facing: { x: 0, y: 1, z: 0, w: 0 } }), /facing is a quaternion/);
  assert.throws(() => guard.move(rotation), /position is an Euler/);
  assert.throws(() => world.addOccluder({ shape: "box", rotation }), /rotation is an Euler, but must be a quaternion/);
  guard.move(null, new three.Object3D().getWorldDirection(new three.Vector3()));
  assert.deepEqual(guard.state().facing, [0, 0, 1]);
});

test("a scenario's parts pick a three.js object's nodes and materials", () => {
  const glass = new three.MeshBasicMaterial({ name: "Glass", transparent: true });
  const box = new three.Mesh(new three.BoxGeometry(), [glass, ...new Array(5).fill(new three.MeshBasicMaterial())]);
  const sky = new three.Group().add(new three.Mesh(plane()));
  sky.userData.name = "Night sky";
  const readMesh = () => new three.Group().add(box, sky);
  assert.deepEqual(partsOf(sky)[0].nodes, ["Night sky"]);

  const level = (parts) => wary.parse(`wary: 1\nduration: 1\nlevel: {meshes: [{file: a, parts: [${parts}]}]}`);
  assert.deepEqual(
    level("")
      .checkLevel(readMesh)
      .map(({ material, line }) => [material, line]),
    [["Glass", 3]],
  );
  const player = level("{nodes: Night sky, leave_out: true}, {materials: Glass, passes_sight: 1}").play({ readMesh });
  const states = player.occluders().map((occluder) => occluder.state());
  assert.deepEqual(
    states.map(({ name, mesh }) => [name, player.triangles(mesh).indices.length / 3]),
    [
      ["a", 10],
      ["a: Glass", 2],
    ],
  );
  assert.throws(() => level("{nodes: Night ski, leave_out: true}").play({ readMesh }), /did you mean 'Night sky'/);
});

test("a page in place of wary.wasm is called what it is", async () => {
  await assert.rejects(loadWary("data:text/html,<!doctype html>"), /is not WebAssembly: it begins "<!doctype html>"/);
});
