// Build mode: which tool is in hand, what is selected, and the one way by which its edits reach the scenario.
import type { Vector3 } from "three";
import { listed, messageOf } from "../dom.ts";
import { profileNames } from "../project/problems.ts";
import type { Studio } from "../studio.ts";
import type { Viewport } from "../view/viewport.ts";
import { flowText, nodeAt, type Path } from "../yaml/yaml-nodes.ts";
import { DUSK, Edits, nextIndex } from "./edits.ts";
import { blockedLegs } from "./patrols.ts";
import { ScenarioText } from "./scenario-text.ts";
import { idOf, readThings, type Thing, type Things, wordAt } from "./things.ts";

export const TOOLS = { move: "Move", guard: "Guard", patrol: "Patrol", lamp: "Lamp", box: "Box", thief: "Thief" };
export type ToolName = keyof typeof TOOLS;

/** Whether an edit that was meant for one thing has changed another, as it does if they share an anchor. */
function hasSpread(before: Things, after: Things, meant: Thing): boolean {
  const others = ({ all }: Things) => all.filter(({ id }) => id !== meant.id).map(({ node }) => flowText(node));
  return before.all.length === after.all.length && others(before).join() !== others(after).join();
}

/** A thing as it is after a change from elsewhere, such as Undo, which may have moved it in its list or removed it. */
function counterpartOf(thing: Thing, before: Things, after: Things): Thing | undefined {
  const peers = ({ all }: Things) =>
    thing.owner
      ? (all.find(({ id }) => id === thing.owner?.id)?.points ?? [])
      : all.filter(({ kind }) => kind === thing.kind);
  const isNamed = thing.kind === "actor" || wordAt(thing.node, "name") !== undefined;
  const text = flowText(thing.node);
  const same = peers(after).find((each) => (isNamed ? each.name === thing.name : flowText(each.node) === text));
  const keptItsPlace = !isNamed && peers(before).length === peers(after).length;
  return same ?? peers(after).find(({ id }) => keptItsPlace && id === thing.id);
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
      const [before, selected] = [this.#things, this.#things && this.selected];
      this.#things = null;
      const after = selected && this.things;
      this.#selected = (before && selected && after && counterpartOf(selected, before, after)?.id) ?? null;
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
    const guards = this.things?.all.filter(({ node, kind }) => kind === "actor" && nodeAt(node, "profile"));
    const model = guards?.find(({ name }) => name === this.#studio.observer?.name) ?? guards?.at(0);
    this.edit((edits) => edits.addGuard(position, facing, model, profile));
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
    this.edit((edits) => edits.addPoint(actor, position, after), actor);
  }

  change(old: Thing, thing: Thing): void {
    this.edit((edits) => (edits.change(old, thing), old.path), old.owner ?? old);
  }

  removeSelected(): void {
    const { selected } = this;
    if (selected) {
      this.edit((edits) => (edits.remove(selected), selected.owner?.path ?? null), selected.owner);
    }
  }

  /** `write` gives what to select afterwards. `meant` is the one thing that may change. */
  edit(write: (edits: Edits) => Path | null, meant?: Thing): boolean {
    let blockedBefore, path;
    try {
      blockedBefore = this.#blockedLegs();
      path = this.#write(write, meant);
    } catch (error) {
      this.#studio.tell(`Not changed: ${messageOf(error)}`);
      return false;
    }
    this.#routeNewlyBlocked(blockedBefore);
    this.select(path);
    return true;
  }

  /** A second change, in the same step of Undo as the edit before it. That edit stands even if this one fails. */
  #routeNewlyBlocked(before: Map<string, Thing>): void {
    const walkers = new Set([...this.#blockedLegs()].flatMap(([leg, actor]) => (before.has(leg) ? [] : [actor])));
    if (walkers.size === 0) {
      return;
    }
    const names = walkers.size > 4 ? `${walkers.size} actors` : listed([...walkers].map(({ name }) => name));
    try {
      this.#write((edits) => (walkers.forEach((actor) => edits.route(actor)), null));
      this.#studio.tell(`Something is in the way of ${names}, who will now find a way round it.`);
    } catch (error) {
      this.#studio.tell(
        `Something is in the way of ${names}, who will walk through it, as route could not be added: ${messageOf(error)}`,
      );
    }
  }

  #blockedLegs(): Map<string, Thing> {
    const [{ things }, { floors }] = [this, this.#viewport.level];
    return things && floors ? blockedLegs(things, floors) : new Map<string, Thing>();
  }

  #write(write: (edits: Edits) => Path | null, meant?: Thing): Path | null {
    const { run, sources } = this.#studio;
    const { things } = this;
    if (!run || !things) {
      throw new Error("mend the scenario's error first");
    }
    const attempt = (detaches: boolean) => {
      const scenario = new ScenarioText(sources.entry, sources.text(sources.entry), detaches);
      return { path: write(new Edits(scenario, things, run.axes)), text: scenario.text };
    };
    const plain = attempt(false);
    const spreads = meant && plain.text.includes("*") && hasSpread(things, readThings(plain.text, run.axes), meant);
    const { path, text } = spreads ? attempt(true) : plain;
    this.#studio.change({ [sources.entry]: text });
    return path;
  }
}
