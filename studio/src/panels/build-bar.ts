// Build mode's tools beside the view, and under it the fields of what is selected.
import { isMap } from "yaml";
import { brief, type Child, h, options, show, valueOf } from "../dom.ts";
import { BuildTool } from "../edit/build-tool.ts";
import { Builder, type ToolName, TOOLS } from "../edit/builder.ts";
import { type Edits, reacts } from "../edit/edits.ts";
import { footOf } from "../edit/shaping.ts";
import { isFlat, isOn, numberAt, type Thing, wordAt } from "../edit/things.ts";
import { raised } from "../play/axes.ts";
import { profileNames } from "../project/problems.ts";
import type { Studio } from "../studio.ts";
import "../styles/build.css";
import type { Viewport } from "../view/viewport.ts";
import { flowText, nodeAt } from "../yaml/yaml-nodes.ts";
import type { Commands } from "./keys.ts";

const HINTS: Record<ToolName, string> = {
  move: "Click to select. Drag a thing to move it, or its blue handle to turn it.",
  guard: "Press on the floor to place a guard, and drag the way that he should face.",
  patrol: "Click a guard, then the points of his round. He finds the way between them.",
  lamp: "Click the floor to hang a lamp over it. Drag its blue handle to aim it.",
  box: "Drag out a box on the floor, or click for a crate.",
  thief: "Click where the thief starts.",
};

/** The fields of one thing, each of which writes itself at once. */
class Fields {
  constructor(
    private readonly studio: Studio,
    private readonly viewport: Viewport,
    private readonly builder: Builder,
    private readonly thing: Thing,
  ) {}

  render(): Child {
    const { thing, builder } = this;
    const own = { actor: this.#actor, point: this.#patrol, lamp: this.#lamp, box: this.#box }[thing.kind];
    const remove = h("button", { title: "Delete it (Delete)", onclick: () => builder.removeSelected() }, "Delete");
    return [h("b", {}, thing.name), own(), remove];
  }

  readonly #actor = (): Child => {
    const { studio, thing } = this;
    const profile = wordAt(thing.node, "profile");
    const presets = studio.wary.presets();
    const names = [...profileNames(studio.file), ...profileNames(presets)].filter((name) => !/^actors\./.test(name));
    presets.dispose();
    const onchange = (event: Event) => this.#write((edits) => edits.setField(thing, ["profile"], valueOf(event)));
    const setReacts = (edits: Edits, on: boolean) => {
      const settings = nodeAt(thing.node, "reacts");
      edits.setField(thing, ["reacts"], on);
      if (isMap(settings)) {
        studio.tell(`That takes out his settings, ${flowText(settings)}. Undo brings them back.`);
      }
    };
    return [
      profile && h("select", { "aria-label": "His profile", onchange }, options([...new Set(names)], profile)),
      nodeAt(thing.node, "profile") && this.#flag("Reacts", reacts(thing), setReacts),
      !!thing.points?.length && this.#patrol(),
    ];
  };

  readonly #patrol = (): Child => {
    const actor = this.thing.owner ?? this.thing;
    const set = (key: string) => (edits: Edits, value: unknown) => edits.setField(actor, ["path", key], value);
    return [
      this.#number("Speed", "m/s", numberAt(actor.node, "path", "speed") ?? 1.5, set("speed")),
      this.#flag("Loops", isOn(actor.node, "path", "loop"), set("loop")),
    ];
  };

  readonly #lamp = (): Child => {
    const { thing, viewport, builder } = this;
    const floor = viewport.level.floors ? footOf(thing, viewport.level.floors) : thing.position;
    const plain = (label: string, unit: string, key: string, initial: number) =>
      this.#number(label, unit, numberAt(thing.node, key) ?? initial, (edits, to) => edits.setField(thing, [key], to));
    const ambient = numberAt(builder.things?.root, "level", "ambient") ?? 1;
    return [
      this.#number("Height", "m", thing.position.y - floor.y, (edits, height) =>
        edits.change(thing, { ...thing, position: raised(floor, height) }),
      ),
      plain("Range", "m", "range", 10),
      plain("Intensity", "", "intensity", 1),
      this.#number("Cone", "°", numberAt(thing.node, "fov") ?? 360, (edits, fov) => edits.setCone(thing, fov)),
      this.#number("Ambient", "", ambient, (edits, level) => edits.setAmbient(level)),
    ];
  };

  readonly #box = (): Child => {
    const { thing } = this;
    const { node, size } = thing;
    const resize = (edits: Edits, height: number) => {
      if (height <= 0) {
        throw new Error("a box's height must be above 0");
      }
      edits.change(thing, { ...thing, size: size?.clone().setY(height) });
    };
    return [
      !isFlat(node, "min") && this.#number("Height", "m", size?.y ?? 0, resize),
      this.#flag("Door", isOn(node, "door"), (edits, on) =>
        on ? edits.makeDoor(thing) : edits.setField(thing, ["door"], undefined),
      ),
    ];
  };

  #write(write: (edits: Edits) => void): boolean {
    const { thing } = this;
    return this.builder.edit((edits) => (write(edits), thing.path), thing.owner ?? thing);
  }

  #number(label: string, unit: string, value: number, set: (edits: Edits, value: number) => void): Child {
    const write = (edits: Edits) => {
      if (!/^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(box.value)) {
        throw new Error(`${label.toLowerCase()} must be a number, such as 1.5`);
      }
      set(edits, Number(box.value));
    };
    const onchange = () => this.#write(write) || (box.value = brief(value));
    // Enter and Escape hand the keys back to the view.
    const onkeydown = (event: KeyboardEvent) => {
      if (event.key === "Enter" || event.key === "Escape") {
        box.value = event.key === "Escape" ? box.defaultValue : box.value;
        event.stopPropagation();
        box.blur();
      }
    };
    const box: HTMLInputElement = h("input", {
      "aria-label": label,
      value: brief(value),
      autocomplete: "off",
      onchange,
      onkeydown,
    });
    return h("label", {}, label, box, unit);
  }

  #flag(label: string, checked: boolean, set: (edits: Edits, on: boolean) => void): Child {
    const onchange = () => this.#write((edits) => set(edits, !checked)) || (box.checked = checked);
    const box: HTMLInputElement = h("input", { type: "checkbox", "aria-label": label, checked, onchange });
    return h("label", {}, box, label);
  }
}

export function buildBar(studio: Studio, viewport: Viewport) {
  const builder = new Builder(studio, viewport);
  const tool = new BuildTool(studio, viewport, builder);
  const names = Object.keys(TOOLS) as ToolName[];
  // At once, since a click may come before the next frame.
  const take = (name: ToolName) => (builder.take(name), update());
  const toggle = () => (builder.tool ? builder.leave() : take("move"));
  const button = h(
    "button",
    { title: "Place guards, patrols, lamps and boxes (B)", "aria-pressed": false, onclick: toggle },
    "Build",
  );
  const buttons = names.map((name, i) =>
    h(
      "button",
      { "aria-label": TOOLS[name], title: HINTS[name], onclick: () => take(name) },
      TOOLS[name],
      h("kbd", {}, String(i + 1)),
    ),
  );
  const palette = h("div", { class: "palette", role: "group", "aria-label": "Build tools", hidden: true }, buttons);
  const fields = h("div", { class: "card build-fields", role: "group", "aria-label": "Selected" });
  const hint = h("div", { class: "card build-hint" });
  const corner = h("div", { class: "build-corner", hidden: true }, fields, hint);
  let shown: Thing | undefined;
  let isPressed = false;
  // A field that is left by a click is written at the press, and what was pressed must last until the click.
  fields.addEventListener("pointerdown", ({ target }) => (isPressed = !(target instanceof HTMLSelectElement)));
  addEventListener("pointerup", () => setTimeout(() => (isPressed = false)));

  /** Lets go of one thing at a time. */
  function escape(): void {
    if (viewport.pointer.isDragging) {
      viewport.pointer.cancel();
    } else if (builder.tool && builder.tool !== "move") {
      builder.take("move");
    } else {
      builder.leave();
    }
    viewport.redraw();
  }

  function showFields(thing: Thing | undefined): void {
    const focused = fields.contains(document.activeElement) && document.activeElement?.ariaLabel;
    show(fields);
    show(fields, thing && new Fields(studio, viewport, builder, thing).render());
    const again = [...fields.querySelectorAll("input")].find(({ ariaLabel }) => ariaLabel === focused);
    again?.focus();
    again?.select();
    shown = thing;
  }

  /** Once a frame, before the view is drawn. */
  function update(): void {
    builder.update();
    if (!builder.tool && !viewport.editing) {
      return;
    }
    const { selected } = builder;
    const { floors } = viewport.level;
    if (selected !== shown && !isPressed) {
      showFields(selected);
      viewport.redraw();
    }
    if (!builder.tool !== !viewport.editing) {
      viewport.redraw();
    }
    // The storey stays as it is during a drag, or the floor would change under the pointer.
    const focus = viewport.pointer.isDragging ? null : selected && floors && footOf(selected, floors);
    viewport.editing = builder.tool && { tool, focus: focus ?? viewport.editing?.focus ?? null };
    palette.hidden = corner.hidden = !builder.tool;
    button.ariaPressed = String(!!builder.tool);
    buttons.forEach((each, i) => (each.ariaPressed = String(builder.tool === names[i])));
    show(hint, builder.tool && (builder.things ? `${HINTS[builder.tool]} Space plays.` : "Mend the error to go on."));
  }

  const remove = () => builder.removeSelected();
  const keys: Commands = {
    ...Object.fromEntries(names.map((name, i) => [i + 1, () => take(name)])),
    ...{ b: toggle, delete: remove, backspace: remove },
  };
  // Not one of `keys`, which would keep Escape from shutting a menu.
  addEventListener("keydown", ({ key, target }) => {
    const isElsewhere =
      (target as Element).closest?.("dialog, .side, select") || document.querySelector(":popover-open");
    return key === "Escape" && !isElsewhere && escape();
  });
  return { button, palette, corner, keys, update };
}
