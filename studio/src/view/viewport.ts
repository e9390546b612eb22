// The level on screen. It redraws only when the run, the camera or a setting has changed.
import { Box3, Scene, type Vector2, type Vector3, WebGLRenderer } from "three";
import type { Stage } from "wary";
import { h } from "../dom.ts";
import type { Member } from "../play/roster.ts";
import type { Run } from "../play/run.ts";
import type { Studio } from "../studio.ts";
import { drawBadges } from "./badges.ts";
import { CameraRig, type ViewMode } from "./camera.ts";
import { Fans } from "./cones.ts";
import { DangerMap, type Question } from "./danger.ts";
import type { Coverage } from "./floor-grid.ts";
import type { Spot } from "./floors.ts";
import { LevelView, widthOf } from "./level.ts";
import { Pawns } from "./pawns.ts";
import { Pen } from "./pen.ts";
import { drawPerception, FIRST_LAYERS } from "./perception.ts";
import { pickingTool, pixelOf } from "./picking.ts";
import { Pointer, type Tool } from "./pointer.ts";
import { Roofs } from "./roofs.ts";

/** In a crowd, more actors than these on screen go without badges, and without cones. */
const MOST_BADGES = 400;
const MOST_CONES = 24;
/** A large level opens on its actors, with this many metres round them. */
const ROUND_THE_ACTORS = 22;

/** The part of a level round its actors and their paths; all of it, if that is not much more. */
function nearActors({ axes, roster, player }: Run, level: Box3): Box3 {
  const near = new Box3();
  for (const { index, actor } of roster.members) {
    near.expandByPoint(axes.toView(roster.poses.positions, index));
    player.path(actor).forEach((point) => near.expandByPoint(axes.toView(point)));
  }
  const whole = level.clone().union(near);
  near.expandByScalar(ROUND_THE_ACTORS).intersect(whole);
  return near.isEmpty() || widthOf(near) > 0.6 * widthOf(whole) ? whole : near;
}

export class Viewport {
  readonly element: HTMLElement;
  readonly rig: CameraRig;
  readonly pointer: Pointer;
  readonly level = new LevelView();
  readonly roofs = new Roofs();
  readonly layers = new Set(FIRST_LAYERS);
  showsDanger = false;
  dangerStage: Stage = "alerted";
  /** While the level is edited, this has the pointer, and the storey in view is that of `focus`. */
  editing: { tool: Tool; focus: Vector3 | null } | null = null;
  /** Each observer's stage, from 0 to 3, as last drawn. */
  stages: Float64Array = new Float64Array();
  readonly #studio: Studio;
  readonly #renderer = new WebGLRenderer({ antialias: true });
  readonly #scene = new Scene();
  readonly #pawns = new Pawns();
  readonly #fans = new Fans();
  readonly #pen: Pen;
  /** What the view was last fitted to. */
  readonly #framed = new Box3();
  #run: Run | null = null;
  #isAnother = true;
  #danger: DangerMap | null = null;
  /** What the picture depends on that can change without a word. */
  #drawn = "";
  #dirty = true;

  constructor(studio: Studio, picked: (member: Member) => void) {
    const overlay = h("canvas", { class: "overlay", tabindex: 0, role: "img", "aria-label": "The level" });
    this.#studio = studio;
    this.element = h("div", { class: "viewport" }, this.#renderer.domElement, overlay);
    this.rig = new CameraRig(overlay, () => this.redraw());
    this.#pen = new Pen(overlay, this.rig);
    this.#renderer.setClearColor(0x0b0e13);
    this.#renderer.localClippingEnabled = true;
    this.#scene.add(this.level.object, this.#pawns.object, this.#fans.mesh);
    const picking = pickingTool(studio, this.rig, picked);
    const tool = () => this.editing?.tool ?? picking;
    this.pointer = new Pointer(this.element, overlay, tool, () => (this.#dirty ||= this.editing !== null));
    new ResizeObserver(() => this.#resize()).observe(this.element);
    studio.on("project", () => (this.#isAnother = true));
    studio.on("file", () => {
      this.#follow();
      this.invalidate();
    });
  }

  /** The floor, or other surface, under the pointer. */
  get pointed(): Vector3 | null {
    return (this.pointer.pixel && this.spotAt(this.pointer.pixel)?.point) ?? null;
  }

  get danger(): DangerMap | null {
    return this.#danger;
  }

  /** What the danger map asks, if it is on and there is an intruder. */
  get dangerQuestion(): Question | undefined {
    const { run, playback } = this.#studio;
    const intruder = run && this.showsDanger ? playback.intruderIn(run) : undefined;
    return run && intruder ? { run, intruder, stage: this.dangerStage } : undefined;
  }

  spotAt(pixel: Vector2): Spot | null {
    this.#follow();
    return this.level.floors?.picked(this.rig.rayAt(pixel), this.roofs.storey) ?? null;
  }

  redraw(): void {
    this.#dirty = true;
  }

  /** Redraws, and works out the danger again. */
  invalidate(): void {
    this.redraw();
    this.#danger?.sweep.restart();
  }

  setMode(mode: ViewMode): void {
    this.rig.setMode(mode);
    this.#keepFitted();
  }

  /** To the actors of a large level, or if it shows those already, to all of it. */
  fit(): void {
    const whole = this.level.busiestPart();
    const near = this.#run ? nearActors(this.#run, whole) : whole;
    this.#framed.copy(!this.rig.moved && this.#framed.equals(near) ? whole : near);
    this.rig.moved = false;
    this.#keepFitted();
  }

  update(): void {
    const { run, playback } = this.#studio;
    this.#follow();
    const intruder = run ? playback.intruderIn(run) : undefined;
    const state = JSON.stringify([run?.step, intruder?.name, this.dangerStage, this.editing?.focus]);
    if (state !== this.#drawn) {
      this.#drawn = state;
      this.#followStorey();
      this.invalidate();
    }
    if (run && intruder && playback.byHand && playback.thief.heading.lengthSq() > 0) {
      this.rig.keepInView(run.axes.toView(run.roster.poses.positions, intruder.index));
    }
    const { storey } = this.roofs;
    const coverage = this.level.coverage(storey, this.rig.viewAt(storey.floor));
    const milliseconds = playback.playing ? 6 : 40;
    this.#mapDanger(coverage, milliseconds);
    if (run && coverage && this.level.refreshLight(run, coverage, milliseconds)) {
      this.redraw();
    }
    if (this.#dirty) {
      this.#dirty = false;
      this.#draw();
    }
  }

  #draw(): void {
    const [run, { level }] = [this.#run, this];
    this.#pen.clear();
    this.#pawns.object.visible = run !== null;
    if (run) {
      const { observer: selected } = this.#studio;
      const { members, observers, minds, isCrowd } = run.roster;
      const { storey } = this.roofs;
      this.stages = minds.readNumbers("stage");
      level.pixelsPerMeter = this.rig.pixelsPerMeter;
      level.update(run, storey);
      this.#pawns.update(run, this.stages, this.rig.pixelsPerMeter);
      const onScreen = isCrowd ? members.filter((member) => this.#isOnScreen(pixelOf(this.rig, run, member))) : members;
      const few = (list: Member[], most: number) => (list.length <= most ? list : selected ? [selected] : []);
      const scene = { run, level, storey, selected, layers: this.layers, fans: this.#fans, outlines: this.showsDanger };
      const isUnderCut = ({ index }: Member) => run.axes.toView(run.roster.poses.positions, index).y < storey.cut;
      const watchers = (isCrowd ? onScreen.filter(({ role }) => role === "observer") : observers).filter(
        (member) => member === selected || isUnderCut(member),
      );
      drawPerception(this.#pen, scene, few(watchers, MOST_CONES));
      drawBadges(this.#pen, scene, few(onScreen, MOST_BADGES), this.stages);
      this.editing?.tool.draw?.(this.#pen);
    }
    this.#fans.flush();
    this.#renderer.render(this.#scene, this.rig.camera);
  }

  /** An edit makes a new run, but must not move the view from under the pointer. */
  #follow(): void {
    const { run } = this.#studio;
    if (run === this.#run) {
      return;
    }
    this.#run = run;
    this.level.show(run, this.#isAnother);
    if (this.#isAnother) {
      this.roofs.reset();
    }
    this.#followStorey();
    if (run && this.#isAnother) {
      this.#isAnother = false;
      this.rig.moved = true;
      this.fit();
    }
    this.invalidate();
  }

  #followStorey(): void {
    const { run, playback, observer } = this.#studio;
    const member = run && (playback.intruderIn(run) ?? observer);
    const feet = this.editing?.focus ?? (member && run.axes.toView(run.roster.poses.positions, member.index));
    if (feet && this.level.floors) {
      this.roofs.follow(this.level.floors, feet, this.editing !== null);
    }
  }

  #mapDanger(coverage: Coverage | null, milliseconds: number): void {
    const question = this.dangerQuestion;
    if (this.#danger && !(question && coverage && this.#danger.grid.serves(coverage))) {
      this.#danger.dispose();
      this.#danger = null;
      this.redraw();
    }
    if (!this.#danger && question && coverage) {
      this.#danger = new DangerMap(coverage, this.level.cut);
      this.#scene.add(this.#danger.mesh);
    }
    if (question && this.#danger?.sweep.isFresh === false) {
      this.#danger.refresh(question, milliseconds);
      this.redraw();
    }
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
    if (this.#run && !this.rig.moved) {
      this.rig.fit(this.#framed, this.roofs.storey.floor);
    }
    this.redraw();
  }
}
