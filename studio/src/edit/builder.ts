// Build mode: which tool is in hand, what is selected, and the one way by which its edits reach the scenario.
import type { Vector3 } from "three";
import { messageOf } from "../dom.ts";
import { raised } from "../play/axes.ts";
import { profileNames } from "../project/problems.ts";
import type { Studio } from "../studio.ts";
import type { Floors } from "../view/floors.ts";
import type { Viewport } from "../view/viewport.ts";
import { flowText, type Path } from "../yaml/yaml-nodes.ts";
import { DUSK, Edits, nextIndex } from "./edits.ts";
import { ScenarioText } from "./scenario-text.ts";
import { idOf, isOn, readThings, type Thing, type Things } from "./things.ts";

export const TOOLS = { move: "Move", guard: "Guard", patrol: "Patrol", lamp: "Lamp", box: "Box", thief: "Thief" };
export type ToolName = keyof typeof TOOLS;

const KNEE = 0.5;

/** Whether an edit that was meant for one thing has changed another, as it does if they share an anchor. */
function hasSpread(before: Things, after: Things, meant: Thing): boolean {
  const others = ({ all }: Things) => all.filter(({ id }) => id !== meant.id).map(({ node }) => flowText(node));
  return before.all.length === after.all.length && others(before).join() !== others(after).join();
}

function isStraightWalk(floors: Floors, from: Vector3, to: Vector3): boolean {
  return Math.abs(from.y - to.y) < KNEE && !floors.hit(raised(from, KNEE), raised(to, KNEE));
}

export class Builder {
  /** Null outside build mode. */
  tool: ToolName | null = null;
  readonly #studio: Studio;
  readonly #viewport: Viewport;
  #selected: string | null = null;
  #things: Things | null = null;

  constructor(studio: Studio, viewport: Viewport) {
    this.#studio = studio;
    this.#viewport = viewport;
    studio.on("project", () => this.leave());
    studio.on("file", () => {
      this.#things = null;
      viewport.pointer.cancel();
    });
  }

  /** Null while the scenario has an error, or cannot be edited. */
  get things(): Things | null {
    const { run, error, sources } = this.#studio;
    if (!this.#things && this.tool && run && !error) {
      this.#things = readThings(sources.text(sources.entry), run.axes);
    }
    return this.#things;
  }

  get selected(): Thing | undefined {
    const id = this.#selected;
    // A point's path starts with its actor's.
    const thing = this.things?.all.find((each) => id === each.id || id?.startsWith(`${each.id.slice(0, -1)},`));
    return thing?.id === id ? thing : thing?.points?.find((point) => point.id === id);
  }

  /** The selected actor, or the one whose point is selected. */
  get actor(): Thing | undefined {
    const { selected } = this;
    return selected?.kind === "actor" ? selected : selected?.owner;
  }

  /** It stops the clock at the start, since that is what the scenario's positions are of. */
  take(tool: ToolName): void {
    const { run, playback, observer } = this.#studio;
    if (run?.isRecording) {
      this.#studio.tell("A recording's level and movements cannot be edited.");
    } else if (run) {
      this.#selected ??= observer ? idOf(["actors", observer.name]) : null;
      this.tool = tool;
      playback.seek(run, 0);
    }
  }

  leave(): void {
    this.tool = this.#selected = this.#things = null;
  }

  /** Once a frame. Playing or scrubbing ends build mode. */
  update(): void {
    const { run, playback } = this.#studio;
    if (this.tool && (!run || playback.playing || (playback.goal ?? run.step) > 0)) {
      this.leave();
    }
  }

  select(path: Path | null): void {
    this.#selected = path && idOf(path);
    const name = this.actor?.name ?? null;
    if (this.#studio.run?.roster.find(name)?.role === "observer") {
      this.#studio.session.selected = name;
    }
    this.#viewport.redraw();
  }

  addGuard(position: Vector3, facing: Vector3): void {
    const profile = profileNames(this.#studio.file).find((name) => !name.startsWith("actors.")) ?? "stealth_guard";
    this.edit((edits) => edits.addGuard(position, facing, this.actor, profile));
  }

  /** Moves whoever is played by hand; or if there are only guards, makes a thief. */
  placeThief(position: Vector3): void {
    const { run, playback } = this.#studio;
    const intruder = run ? playback.intruderIn(run) : undefined;
    const thief = this.things?.all.find(({ kind, name }) => kind === "actor" && name === intruder?.name);
    if (thief && intruder?.role === "intruder") {
      this.change(thief, { ...thief, position });
    } else if (this.edit((edits) => edits.addThief(position))) {
      playback.intruder = this.actor?.name ?? null;
    }
  }

  addLamp(position: Vector3): void {
    let dimmed = false;
    if (this.edit((edits) => ((dimmed = edits.dimForLamp()), edits.addLamp(position))) && dimmed) {
      this.#studio.tell(`Dusk has fallen, as a lamp adds nothing to full light: the ambient light is now ${DUSK}.`);
    }
  }

  addPoint(position: Vector3): void {
    const { actor, selected } = this;
    if (!actor) {
      return this.#studio.tell("First click the guard whose patrol this is.");
    }
    const after = selected?.owner && selected;
    const index = nextIndex(actor, after);
    const from = actor.points?.[index - 1]?.position ?? actor.position;
    if (!this.#viewport.level.floors?.route(from, position)) {
      return this.#studio.tell(`There is no way for ${actor.name} to walk there.`);
    }
    const places = (actor.points ?? []).map((point) => point.position).toSpliced(index, 0, position);
    this.edit((edits) => {
      const path = edits.addPoint(actor, position, after);
      this.#routeIfBlocked(edits, actor, [actor.position, ...places], position);
      return path;
    }, actor);
  }

  change(old: Thing, thing: Thing): void {
    const actor = old.owner ?? old;
    const places = [actor, ...(actor.points ?? [])].map((each) => (each === old ? thing : each).position);
    this.edit((edits) => {
      edits.change(old, thing);
      this.#routeIfBlocked(edits, actor, places, thing.position);
      return old.path;
    }, actor);
  }

  removeSelected(): void {
    const { selected } = this;
    if (selected) {
      this.edit((edits) => (edits.remove(selected), selected.owner?.path ?? null), selected.owner);
    }
  }

  /** `write` gives what to select afterwards. `meant` is the one thing that may change. */
  edit(write: (edits: Edits) => Path | null, meant?: Thing): boolean {
    const { run, sources } = this.#studio;
    const { things } = this;
    if (!run || !things) {
      this.#studio.tell("Mend the scenario's error first.");
      return false;
    }
    const attempt = (detaches: boolean) => {
      const scenario = new ScenarioText(sources.entry, sources.text(sources.entry), detaches);
      return { path: write(new Edits(scenario, things, run.axes)), text: scenario.text };
    };
    try {
      const plain = attempt(false);
      const spreads = meant && plain.text.includes("*") && hasSpread(things, readThings(plain.text, run.axes), meant);
      const { path, text } = spreads ? attempt(true) : plain;
      this.#studio.change({ [sources.entry]: text });
      this.select(path);
      return true;
    } catch (error) {
      this.#studio.tell(`Not changed: ${messageOf(error)}`);
      return false;
    }
  }

  /** A patrol that was written by hand goes in straight lines, which an edit must not lead through a wall. */
  #routeIfBlocked(edits: Edits, actor: Thing, places: Vector3[], changed: Vector3): void {
    const { floors } = this.#viewport.level;
    const stops = isOn(actor.node, "path", "loop") ? [...places, places[1]] : places;
    const legs = stops.slice(1).map((to, i) => [stops[i], to]);
    const isBlocked = ([from, to]: Vector3[]) =>
      floors && (from === changed || to === changed) && !isStraightWalk(floors, from, to);
    if (actor.points?.length && !isOn(actor.node, "path", "route") && legs.some(isBlocked)) {
      edits.route(actor);
    }
  }
}
