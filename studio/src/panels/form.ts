// A profile's form, generated from the library's field table, which the JSON Schema is made from too.
import type { Asset, DefKind, Field, Pair, SenseType } from "wary";
import { type Child, h, iconButton, options, valueOf } from "../dom.ts";
import { type Path, valueAt } from "../project/profile-edit.ts";
import { tune } from "../project/tuning.ts";
import type { Studio } from "../studio.ts";
import { control } from "./controls.ts";
import { curveEditor } from "./curve.ts";

/** Shown even at their defaults; the rest wait behind "Show all". */
const USUAL =
  /^(range|fov|distance_curve|gain|decay|forget_delay|thresholds\..*|stage|radius|delay|relations|min_stage|tests|test|factor|disturbance|alarm|fade|acuity|generator|around)$/;
const USUAL_IN_SEARCH = /^(duration|speed|max_searchers|radius)$/;
const CURVE_UNITS: Record<string, string> = {
  distance_curve: "m",
  motion_curve: "m/s",
  contact_curve: "s",
  age_curve: "s",
};
const SENSE_NAMES: Record<string, string> = {
  sight: "eyes",
  hearing: "ears",
  damage: "pain",
  proximity: "touch",
  smell: "nose",
};

/** What a new item of a list starts as. */
const BLANKS: Partial<Record<DefKind, object>> = {
  test: { test: "distance", factor: -1 },
  place_test: { test: "walk", factor: -1 },
};

const pathText = (path: Path) =>
  path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`))
    .join("")
    .slice(1);
const titled = (name: string) =>
  name
    .replace(/[._]/g, " ")
    .replace("fov", "FOV")
    .replace(/^./, (first) => first.toUpperCase());

interface CurveSpec {
  keys: Pair[];
  interpolation?: string;
}

/** What the user has opened and closed, by id. It outlives each form. */
export type Folds = Map<string, boolean>;

export class Form {
  readonly #studio: Studio;
  readonly #profile: string;
  readonly #spec: unknown;
  readonly #presets: Asset[];
  readonly #folds: Folds;
  readonly #redraw: () => void;

  constructor(studio: Studio, profile: string, presets: Asset[], folds: Folds, redraw: () => void) {
    this.#studio = studio;
    this.#profile = profile;
    this.#spec = studio.file?.spec("profile", profile);
    this.#presets = presets;
    this.#folds = folds;
    this.#redraw = redraw;
  }

  render(): Child {
    const fields = this.#studio.wary.fields("profile");
    const blocks = fields.filter(({ type }) => type === "def" || type === "def_map");
    const rest = fields.filter((field) => !blocks.includes(field));
    return [
      blocks.map((field) => [
        h("h3", { title: field.help }, titled(field.name)),
        field.type === "def" ? this.#block(field) : this.#map(field),
      ]),
      h("h3", {}, "General"),
      h("div", { class: "fields" }, this.#fields(rest, [], true)),
    ];
  }

  #set(path: Path, value: unknown): void {
    tune(this.#studio, this.#profile, path, value);
    this.#redraw();
  }

  #block({ name, child, help }: Field): Child {
    if (valueAt(this.#spec, [name]) === undefined) {
      return h("div", { class: "adder" }, h("p", { class: "note" }, help), this.#adder(`Add ${name}`, [name], {}));
    }
    const remove = h("button", { class: "link", onclick: () => this.#set([name], undefined) }, `Remove ${name}`);
    return h("div", { class: "fields" }, this.#def(child, [name], remove));
  }

  #map({ name: section, child }: Field): Child {
    const names = Object.keys(valueAt(this.#spec, [section]) ?? {});
    const presets = this.#presets.filter(({ kind }) => kind === child);
    const types =
      child === "sense"
        ? (this.#studio.wary.fields(child).find(({ name }) => name === "type")?.choices ?? [])
        : [child];
    const add = (word: string) => {
      const stem = SENSE_NAMES[word] ?? word;
      const name = [stem, ...names.map((_, i) => `${stem}_${i + 2}`)].find((each) => !names.includes(each)) ?? stem;
      this.#folds.set(`${section}.${name}`, true);
      this.#set([section, name], !types.includes(word) ? word : child === "sense" ? { type: word } : {});
    };
    return [
      names.map((name, i) => this.#card([section, name], child, presets, i === 0)),
      h("div", { class: "adder" }, this.#menu(`Add a ${child}…`, `add ${child}`, types, presets, add)),
    ];
  }

  #card(path: Path, kind: DefKind, presets: Asset[], isFirst: boolean): Child {
    const id = pathText(path);
    const warns = this.#studio.problems.some(
      ({ profile, path: at }) => profile === this.#profile && `${at}.`.startsWith(`${id}.`),
    );
    const type = valueAt(this.#spec, [...path, "type"]) as string | undefined;
    const remove = h("button", { class: "link", onclick: () => this.#set(path, undefined) }, `Remove ${kind}`);
    const ontoggle = ({ target }: Event) => this.#folds.set(id, (target as HTMLDetailsElement).open);
    return h(
      "details",
      { class: "asset", open: this.#folds.get(id) ?? isFirst, ontoggle },
      h(
        "summary",
        { id: `${id} fold` },
        h("b", {}, String(path[1])),
        h("small", {}, type),
        warns && h("span", { class: "chip warn" }, "warning"),
      ),
      h(
        "div",
        { class: "fields" },
        this.#def(kind, path, remove),
        this.#menu("Replace with a preset…", `${id} preset`, [], presets, (name) => this.#set(path, name)),
      ),
    );
  }

  #def(kind: DefKind, path: Path, footer: Child = null): Child {
    const key = `${pathText(path)} all`;
    const showsAll = this.#folds.get(key) ?? false;
    const type = valueAt(this.#spec, [...path, "type"]) as SenseType;
    const fields = this.#studio.wary
      .fields(kind)
      .filter(({ name, senseTypes }) => kind !== "sense" || (name !== "type" && senseTypes.includes(type)));
    const onclick = () => {
      this.#folds.set(key, !showsAll);
      this.#redraw();
    };
    const more = h(
      "button",
      { id: key, class: "link", "aria-expanded": showsAll, onclick },
      showsAll ? "Show fewer" : "Show all fields",
    );
    return [this.#warnings(path), this.#fields(fields, path, showsAll), h("div", { class: "links" }, more, footer)];
  }

  #fields(fields: Field[], path: Path, showsAll: boolean): Child {
    const hasCones = valueAt(this.#spec, [...path, "cones"]) !== undefined;
    const isInstant = fields.some(
      ({ name, choices, initial }) => name === "mode" && choices[initial ?? 0] === "instant",
    );
    const usual = path[0] === "search" ? USUAL_IN_SEARCH : USUAL;
    const isUsual = (name: string) =>
      (isInstant ? /^(awareness_gain|max_awareness)$/ : hasCones ? /^distance_curve$/ : usual).test(name);
    const names = [...new Set(fields.filter(({ flags }) => !flags.includes("key")).map(({ name }) => name))];
    return names.map((name) => {
      const at = [...path, ...name.split(".")];
      const value = typeof valueAt(this.#spec, at.slice(0, -1)) === "object" ? valueAt(this.#spec, at) : undefined;
      const forms = fields.filter((field) => field.name === name);
      const field = (typeof value === "object" && forms.find(({ type }) => type === "def")) || forms[0];
      return (showsAll || value !== undefined || isUsual(name)) && [this.#field(field, at, value), this.#warnings(at)];
    });
  }

  #field(field: Field, path: Path, value: unknown): Child {
    const id = pathText(path);
    const label = h(
      "label",
      { for: id, title: `${field.name}: ${field.help}` },
      titled(field.name.replace("thresholds.", "")) + (field.name.startsWith("thresholds.") ? " at" : ""),
    );
    const canReset = value !== undefined && !field.flags.includes("required");
    const reset =
      canReset && iconButton("close", `Reset ${field.name} to its default`, () => this.#set(path, undefined));
    const row = (content: Child) =>
      h("div", { class: `field ${value === undefined ? "default" : ""}` }, label, content, reset);
    if (field.type === "def_list") {
      const items = (value ?? []) as unknown[];
      const noun = field.child === "place_test" ? "test" : field.child;
      const item = (_: unknown, i: number) => {
        const remove = h("button", { class: "link", onclick: () => this.#set([...path, i], undefined) }, "Remove");
        return h(
          "fieldset",
          {},
          h("legend", {}, `${titled(noun)} ${i + 1}`),
          this.#def(field.child, [...path, i], remove),
        );
      };
      return [
        items.map(item),
        h("div", { class: "links" }, this.#adder(`Add a ${noun}`, [...path, items.length], BLANKS[field.child] ?? {})),
      ];
    } else if (field.type === "def") {
      return value === undefined
        ? row(
            this.#adder("Add a curve", path, [
              [0, 1],
              [CURVE_UNITS[field.name] === "m" ? 20 : 1, 1],
            ]),
          )
        : this.#curve(field, path, value, row);
    }
    return row(control({ id, field, value, set: (next) => this.#set(path, next) }));
  }

  #curve({ name }: Field, path: Path, value: unknown, row: (content: Child) => Child): Child {
    const { keys, interpolation } = (Array.isArray(value) ? { keys: value as Pair[] } : value) as CurveSpec;
    const id = pathText(path);
    const [, field] = this.#studio.wary.fields("curve");
    const change = (next: Pair[]) => this.#set([...path, "keys"], next);
    return [
      row(control({ id, field, value: interpolation, set: (next) => this.#set([...path, field.name], next) })),
      curveEditor({
        id,
        label: titled(name),
        unit: CURVE_UNITS[name] ?? "",
        keys,
        interpolation: interpolation ?? "linear",
        change,
      }),
    ];
  }

  #adder(label: string, path: Path, blank: unknown): Child {
    return h("button", { id: pathText(path), class: "link wide", onclick: () => this.#set(path, blank) }, `+ ${label}`);
  }

  #menu(label: string, id: string, types: string[], presets: Asset[], choose: (word: string) => void): Child {
    return h(
      "select",
      { id, "aria-label": label, onchange: (event: Event) => choose(valueOf(event)) },
      h("option", { value: "", selected: true, disabled: true }, label),
      types.length > 0 && h("optgroup", { label: "Blank" }, options(types)),
      h(
        "optgroup",
        { label: "Presets" },
        presets.map(({ name, description }) => h("option", { title: description }, name)),
      ),
    );
  }

  #warnings(path: Path): Child {
    const own = this.#studio.problems.filter(
      (problem) => problem.profile === this.#profile && problem.path === pathText(path),
    );
    return own.map(({ message }) => h("p", { class: "warning" }, message));
  }
}
