// The level on screen. It redraws only when the run, the camera or a setting has changed.
import { Scene, Vector2, type Vector3, WebGLRenderer } from "three";
import type { Stage } from "wary";
import { h } from "../dom.ts";
import type { Member } from "../play/roster.ts";
import type { Run } from "../play/run.ts";
import type { Studio } from "../studio.ts";
import { drawBadges } from "./badges.ts";
import { CameraRig, type ViewMode } from "./camera.ts";
import { Fans } from "./cones.ts";
import { DangerMap } from "./danger.ts";
import { LevelView } from "./level.ts";
import { Pawns } from "./pawns.ts";
import { Pen } from "./pen.ts";
import { drawPerception, FIRST_LAYERS } from "./perception.ts";

/** In a crowd, more actors than these on screen go without badges, and without cones. */
const MOST_BADGES = 400;
const MOST_CONES = 24;
const PICK_PIXELS = 28;
const HEADROOM = 2.2;

function isUnderRoof({ world, axes }: Run, feet: Vector3): boolean {
  const [from, to] = [HEADROOM, 100].map((height) => axes.toWorld(feet.clone().setY(feet.y + height)));
  return world.castRays([{ from, to }])[0].transmission === 0;
}

export class Viewport {
  readonly element: HTMLElement;
  readonly rig: CameraRig;
  readonly layers = new Set(FIRST_LAYERS);
  showsDanger = false;
  dangerStage: Stage = "alerted";
  /** Whether to hide everything well above the intruder's head while he is under a roof. */
  cutsRoofs = true;
  /** Each observer's stage, from 0 to 3, as last drawn. */
  stages: Float64Array = new Float64Array();
  readonly #studio: Studio;
  readonly #renderer = new WebGLRenderer({ antialias: true });
  readonly #scene = new Scene();
  readonly #pawns = new Pawns();
  readonly #fans = new Fans();
  readonly #pen: Pen;
  #run: Run | null = null;
  #level: LevelView | null = null;
  #danger: DangerMap | null = null;
  #pointer: Vector2 | null = null;
  #ground = 0;
  #isIndoors = false;
  #drawnStep = -1;
  #dirty = true;

  constructor(studio: Studio, picked: (member: Member) => void) {
    const overlay = h("canvas", { class: "overlay", tabindex: 0, role: "img", "aria-label": "The level" });
    this.#studio = studio;
    this.element = h("div", { class: "viewport" }, this.#renderer.domElement, overlay);
    this.rig = new CameraRig(overlay, () => (this.#dirty = true));
    this.#pen = new Pen(overlay, this.rig);
    this.#renderer.setClearColor(0x0b0e13);
    this.#renderer.localClippingEnabled = true;
    this.#scene.add(this.#pawns.object, this.#fans.mesh);
    this.#listen(overlay, picked);
    new ResizeObserver(() => this.#resize()).observe(this.element);
    studio.on("project", () => (this.rig.moved = false));
    studio.on("file", () => this.invalidate());
  }

  /** The place under the pointer, at the height of the intruder's feet. */
  get pointed(): Vector3 | null {
    return this.#pointer && this.rig.unproject(this.#pointer, this.#ground);
  }

  get danger(): DangerMap | null {
    return this.#danger;
  }

  invalidate(): void {
    this.#dirty = true;
    this.#danger?.invalidate();
  }

  setMode(mode: ViewMode): void {
    this.rig.setMode(mode);
    this.#keepFitted();
  }

  fit(): void {
    this.rig.moved = false;
    this.#keepFitted();
  }

  update(): void {
    const { run, playback } = this.#studio;
    if (run !== this.#run) {
      this.#show(run);
    }
    if (run && run.step !== this.#drawnStep) {
      this.#drawnStep = run.step;
      this.invalidate();
    }
    const intruder = run ? playback.intruderIn(run) : undefined;
    if (run && intruder) {
      const feet = run.axes.toView(run.roster.poses.positions, intruder.index);
      this.#ground = feet.y;
      this.#isIndoors = isUnderRoof(run, feet);
      if (playback.byHand && playback.thief.heading.lengthSq() > 0) {
        this.rig.keepInView(feet);
      }
    }
    this.#mapDanger(this.showsDanger ? intruder : undefined);
    if (this.#level?.refreshLight(playback.playing ? 6 : 60)) {
      this.#dirty = true;
    }
    if (this.#dirty) {
      this.#dirty = false;
      this.#draw();
    }
  }

  #draw(): void {
    const [run, level] = [this.#run, this.#level];
    this.#pen.clear();
    this.#pawns.object.visible = run !== null;
    if (run && level) {
      const { observer: selected } = this.#studio;
      const { members, observers, minds, isCrowd } = run.roster;
      this.stages = minds.readNumbers("stage");
      level.ground = this.#ground;
      level.ceiling = this.cutsRoofs && this.#isIndoors ? this.#ground + HEADROOM : 1e9;
      level.update();
      this.#pawns.update(run, this.stages, this.rig.pixelsPerMeter);
      const onScreen = isCrowd ? members.filter((member) => this.#isOnScreen(this.#pixelOf(run, member))) : members;
      const few = (list: Member[], most: number) => (list.length <= most ? list : selected ? [selected] : []);
      const scene = { run, level, selected, layers: this.layers, fans: this.#fans, outlines: this.showsDanger };
      drawPerception(
        this.#pen,
        scene,
        few(isCrowd ? onScreen.filter(({ role }) => role === "observer") : observers, MOST_CONES),
      );
      drawBadges(this.#pen, scene, few(onScreen, MOST_BADGES), this.stages);
    }
    this.#fans.flush();
    this.#renderer.render(this.#scene, this.rig.camera);
  }

  #show(run: Run | null): void {
    this.#mapDanger(undefined);
    this.#level?.dispose();
    this.#run = run;
    this.#isIndoors = false;
    this.#level = run && new LevelView(run);
    if (this.#level) {
      this.#scene.add(this.#level.object);
    }
    this.#keepFitted();
  }

  #mapDanger(intruder: Member | undefined): void {
    if (this.#danger && (!intruder || Math.abs(this.#danger.height - this.#ground) > 2)) {
      this.#danger.dispose();
      this.#danger = null;
      this.#dirty = true;
    }
    if (!this.#danger && intruder && this.#run && this.#level) {
      this.#danger = new DangerMap(this.#run, this.#level, this.#ground);
      this.#scene.add(this.#danger.mesh);
    }
    if (intruder && this.#danger?.isFresh === false) {
      this.#danger.refresh(intruder, this.dangerStage, this.#studio.playback.playing ? 8 : 60);
      this.#dirty = true;
    }
  }

  #listen(canvas: HTMLElement, picked: (member: Member) => void): void {
    const pressed = new Vector2();
    const pixelOf = ({ offsetX, offsetY }: MouseEvent) => new Vector2(offsetX, offsetY);
    canvas.addEventListener("pointerleave", () => (this.#pointer = null));
    canvas.addEventListener("pointerdown", (event) => pressed.copy(pixelOf(event)));
    canvas.addEventListener("pointermove", (event) => {
      this.#pointer = pixelOf(event);
      canvas.classList.toggle("over-actor", event.buttons === 0 && this.#observerAt(this.#pointer) !== undefined);
    });
    canvas.addEventListener("click", (event) => {
      const member = pressed.distanceTo(pixelOf(event)) < 5 && this.#observerAt(pressed);
      if (member) {
        picked(member);
      }
    });
  }

  #observerAt(pixel: Vector2): Member | undefined {
    const run = this.#studio.run;
    let [nearest, least] = [undefined as Member | undefined, PICK_PIXELS];
    for (const member of run?.roster.observers ?? []) {
      const distance = (run && this.#pixelOf(run, member)?.distanceTo(pixel)) ?? Infinity;
      [nearest, least] = distance < least ? [member, distance] : [nearest, least];
    }
    return nearest;
  }

  #pixelOf(run: Run, { index }: Member): Vector2 | null {
    const feet = run.axes.toView(run.roster.poses.positions, index);
    return this.rig.project(feet.setY(feet.y + 0.9));
  }

  #isOnScreen(pixel: Vector2 | null): boolean {
    return pixel !== null && pixel.x > 0 && pixel.y > 0 && pixel.x < this.rig.size.x && pixel.y < this.rig.size.y;
  }

  #resize(): void {
    const [width, height] = [Math.max(1, this.element.clientWidth), Math.max(1, this.element.clientHeight)];
    this.#renderer.setPixelRatio(devicePixelRatio);
    this.#renderer.setSize(width, height, false);
    this.rig.resize(width, height);
    this.#keepFitted();
    this.update();
  }

  #keepFitted(): void {
    if (this.#level && !this.rig.moved) {
      this.rig.fit(this.#level.bounds);
    }
    this.#dirty = true;
  }
}
