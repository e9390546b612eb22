// The view from above and the 3D view, which look at the same spot.
import {
  Box2,
  type Box3,
  MOUSE,
  OrthographicCamera,
  PerspectiveCamera,
  type Ray,
  Raycaster,
  Vector2,
  Vector3,
} from "three";
import { MapControls } from "three/addons/controls/MapControls.js";
import { atHeight } from "./floors.ts";

export type ViewMode = "top" | "3d";

const FOV = 35;
const HIGH = 5000;
/** Pixels that the toolbar and the key hints cover. */
const COVERED = 104;

export class CameraRig {
  mode: ViewMode = "top";
  /** Once the user has moved the view, resizing no longer fits it to the level. */
  moved = false;
  readonly size = new Vector2(1, 1);
  readonly #top = new OrthographicCamera(-1, 1, 1, -1, 1, 2 * HIGH);
  readonly #perspective = new PerspectiveCamera(FOV, 1, 0.5, 2 * HIGH);
  readonly #controls: Record<ViewMode, MapControls>;

  constructor(element: HTMLElement, changed: () => void) {
    this.#controls = { top: new MapControls(this.#top, element), "3d": new MapControls(this.#perspective, element) };
    Object.assign(this.#controls.top, { enableRotate: false, minZoom: 0.05, maxZoom: 200 });
    Object.assign(this.#controls["3d"], { enabled: false, maxPolarAngle: 1.5, minDistance: 3, maxDistance: HIGH });
    this.#controls.top.mouseButtons = { LEFT: MOUSE.PAN, MIDDLE: MOUSE.DOLLY, RIGHT: MOUSE.PAN };
    this.#controls["3d"].mouseButtons = { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.DOLLY, RIGHT: MOUSE.PAN };
    for (const controls of Object.values(this.#controls)) {
      controls.zoomToCursor = true;
      controls.addEventListener("change", changed);
    }
    element.addEventListener("wheel", () => (this.moved = true), { passive: true });
    element.addEventListener("pointermove", ({ buttons }) => (this.moved ||= buttons !== 0));
  }

  get camera(): OrthographicCamera | PerspectiveCamera {
    return this.mode === "top" ? this.#top : this.#perspective;
  }

  get target(): Vector3 {
    return this.#controls[this.mode].target;
  }

  get pixelsPerMeter(): number {
    return this.mode === "top"
      ? this.#top.zoom
      : this.#focalLength / this.#perspective.position.distanceTo(this.target);
  }

  get #focalLength(): number {
    return this.size.y / 2 / Math.tan((FOV * Math.PI) / 360);
  }

  setMode(mode: ViewMode): void {
    const [target, scale] = [this.target.clone(), this.pixelsPerMeter];
    this.#controls[this.mode].enabled = false;
    this.mode = mode;
    this.#controls[mode].enabled = true;
    this.#look(target, scale);
  }

  resize(width: number, height: number): void {
    this.size.set(width, height);
    Object.assign(this.#top, { left: -width / 2, right: width / 2, top: height / 2, bottom: -height / 2 });
    this.#perspective.aspect = width / height;
    [this.#top, this.#perspective].forEach((camera) => camera.updateProjectionMatrix());
  }

  /** It looks at the floor at `height`, which is what the 3D view then turns about. */
  fit(bounds: Box3, height: number): void {
    const { x, z } = bounds.getSize(new Vector3());
    const scale = Math.max(0.05, Math.min((this.size.x - 40) / x, (this.size.y - COVERED) / z, 60));
    this.#look(bounds.getCenter(new Vector3()).setY(height), scale * (this.mode === "top" ? 1 : 0.9));
    this.moved = false;
  }

  zoom(factor: number): void {
    this.#look(this.target.clone(), Math.min(200, Math.max(0.05, this.pixelsPerMeter * factor)));
    this.moved = true;
  }

  /** Pans a little if the point is near the edge of the view, or beyond it. */
  keepInView(point: Vector3): void {
    const { x, y } = point.clone().project(this.camera);
    if (Math.abs(x) > 0.92 || Math.abs(y) > 0.8) {
      const shift = point.clone().sub(this.target).setY(0).multiplyScalar(0.03);
      this.target.add(shift);
      this.camera.position.add(shift);
      this.#update();
    }
  }

  /** In CSS pixels; null behind the camera. */
  project(point: Vector3): Vector2 | null {
    const { x, y, z } = point.clone().project(this.camera);
    return Math.abs(z) > 1 ? null : new Vector2(x + 1, 1 - y).multiply(this.size).multiplyScalar(0.5);
  }

  rayAt({ x, y }: Vector2): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / this.size.x - 1, 1 - (2 * y) / this.size.y), this.camera);
    return caster.ray;
  }

  /** The place at this height under a pixel. */
  unproject(pixel: Vector2, height: number): Vector3 | null {
    return this.rayAt(pixel).intersectPlane(atHeight(height), new Vector3());
  }

  /** The x and z of what is in view at a height. Towards the horizon it stops at a few times the view's width. */
  viewAt(height: number): Box2 {
    const { x, y } = this.size;
    const farthest = (1.5 * Math.max(x, y)) / this.pixelsPerMeter;
    const corners = [new Vector2(), new Vector2(x, 0), new Vector2(0, y), this.size].map((pixel) => {
      const place = this.unproject(pixel, height) ?? this.rayAt(pixel).at(10 * farthest, new Vector3());
      const { x: across, z: along } = place.sub(this.target).clampLength(0, farthest).add(this.target);
      return new Vector2(across, along);
    });
    return new Box2().setFromPoints(corners);
  }

  /** The way over the ground that looks like `right` and `down` on the screen. */
  groundDirection(right: number, down: number): Vector3 {
    const turn = this.mode === "top" ? 0 : this.#controls["3d"].getAzimuthalAngle();
    return new Vector3(right, 0, down).applyAxisAngle(new Vector3(0, 1, 0), turn);
  }

  #look(target: Vector3, scale: number): void {
    this.target.copy(target);
    this.#top.zoom = scale;
    const away =
      this.mode === "top"
        ? new Vector3(0, HIGH, 0.01)
        : new Vector3(-0.2, 1, 0.85).setLength(this.#focalLength / scale);
    this.camera.position.copy(target).add(away);
    this.camera.updateProjectionMatrix();
    this.#update();
  }

  #update(): void {
    this.#controls[this.mode].update();
    this.camera.updateMatrixWorld();
  }
}
