// Every actor as one instance of a small figure that points the way it faces.
import * as three from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { CROUCHED, type Run } from "../play/run.ts";
import { LOOKS, STAGES } from "../stages.ts";

export const ROLE_COLORS = { intruder: "#6cb6ff", item: "#d8c9a8" };
export const PAWN_RADIUS = 0.36;

const STAGE_COLORS = STAGES.map((stage) => new three.Color(LOOKS[stage].color));
const OTHER_COLORS = { intruder: new three.Color(ROLE_COLORS.intruder), item: new three.Color(ROLE_COLORS.item) };

function figure(isOneOfMany: boolean): three.BufferGeometry {
  if (isOneOfMany) {
    return new three.CylinderGeometry(1.3 * PAWN_RADIUS, 1.3 * PAWN_RADIUS, 1.7, 3)
      .rotateY(Math.PI / 2)
      .scale(1.2, 1, 0.8)
      .translate(0, 0.85, 0);
  }
  return mergeGeometries([
    new three.CylinderGeometry(0.75 * PAWN_RADIUS, PAWN_RADIUS, 1.25, 20).translate(0, 0.625, 0),
    new three.SphereGeometry(0.25, 16, 10).translate(0, 1.5, 0),
    new three.ConeGeometry(0.2, 0.42, 10).rotateZ(-Math.PI / 2).translate(0.46, 1.2, 0),
  ]);
}

export class Pawns {
  readonly object = new three.Group();
  readonly #material = new three.MeshLambertMaterial();
  #mesh: three.InstancedMesh | null = null;

  constructor() {
    const sun = new three.DirectionalLight(0xffffff, 1.3);
    sun.position.set(0.4, 1, 0.6);
    this.object.add(sun, new three.AmbientLight(0xffffff, 1.9));
  }

  update(run: Run, stages: Float64Array, pixelsPerMeter: number): void {
    const { members, poses, isCrowd } = run.roster;
    const mesh = this.#meshFor(members.length, isCrowd);
    const move = run.moves[run.step - 1];
    const [pose, facing] = [new three.Object3D(), new three.Vector3()];
    // Far out, figures are drawn larger than life, and in a crowd the more so the higher their stage.
    const size = Math.max(1, (isCrowd ? 1.3 : 6.5) / (PAWN_RADIUS * pixelsPerMeter));
    for (const { index, role, name } of members) {
      const width =
        size * (role === "item" ? 0.6 : !isCrowd || size === 1 ? 1 : role === "observer" ? 1 + stages[index] / 3 : 2);
      run.axes.toView(poses.positions, index, pose.position);
      run.axes.toView(poses.facings, index, facing);
      pose.rotation.y = Math.atan2(-facing.z, facing.x);
      const crouches = move?.name === name && move.gait === "crouching";
      pose.scale.set(width, role === "item" ? 0.3 : crouches ? CROUCHED : 1, width);
      pose.updateMatrix();
      mesh.setMatrixAt(index, pose.matrix);
      mesh.setColorAt(index, role === "observer" ? STAGE_COLORS[stages[index]] : OTHER_COLORS[role]);
    }
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) {
      mesh.instanceColor.needsUpdate = true;
    }
  }

  #meshFor(count: number, isCrowd: boolean): three.InstancedMesh {
    if (this.#mesh?.count !== count) {
      this.#mesh?.removeFromParent().geometry.dispose();
      this.#mesh?.dispose();
      this.#mesh = new three.InstancedMesh(figure(isCrowd), this.#material, count);
      this.#mesh.frustumCulled = false;
      this.object.add(this.#mesh);
    }
    return this.#mesh;
  }
}
