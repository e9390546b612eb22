// A profile's form, generated from the library's field table, which the JSON Schema is made from too.
import type { Asset, DefKind, Field, Pair, SenseType } from "wary";
import { type Child, h, iconButton, options, valueOf } from "../dom.ts";
import type { Studio } from "../studio.ts";
import { isRecord, NAMED_PARTS, pathText, specOf, valueAt } from "../tuning/specs.ts";
import type { Path } from "../yaml/yaml-nodes.ts";
import { type Binding, control } from "./controls.ts";
import { curveEditor } from "./curve.ts";
import type { FormChanges } from "./form-changes.ts";
import { BLANKS, CURVE_UNITS, OWN_CURVE, SENSE_NAMES, titled, usualFields, wordsOf } from "./form-hints.ts";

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
  readonly #changes: FormChanges;

  constructor(studio: Studio, profile: string, presets: Asset[], folds: Folds, changes: FormChanges) {
    this.#studio = studio;
    this.#profile = profile;
    this.#spec = studio.file && specOf(studio.file, profile);
    this.#presets = presets;
    this.#folds = folds;
    this.#changes = changes;
  }

  render(): Child {
    const fields = this.#studio.wary.fields("profile");
    const blocks = fields.filter(({ type }) => type === "def" || type === "def_map");
    const rest = fields.filter((field) => !blocks.includes(field));
    return [
      blocks.map((field) => [
        h("h3", { title: field.help }, titled(field.name)),
        field.type === "def" ? this.#block(field) : this.#map(field),
        field.type === "def_map" && this.#notes([field.name]),
      ]),
      h("h3", {}, "General"),
      h("div", { class: "fields" }, this.#fields(rest, [], true)),
    ];
  }

  #set(path: Path, value: unknown, text?: string): void {
    this.#changes.set({ profile: this.#profile, path, value }, text);
  }

  #binding(field: Field, path: Path, words: string[]): Omit<Binding, "value"> {
    return {
      ...{ id: pathText(path), field, words, refused: this.#changes.refusalAt(pathText(path))?.text },
      set: (value, text) =>
        this.#set(
          path,
          value === OWN_CURVE
            ? [
                [0, 0],
                [1, 1],
              ]
            : value,
          text,
        ),
      slide: (value) => this.#changes.slide({ profile: this.#profile, path, value }),
    };
  }

  #block({ name, child, help }: Field): Child {
    if (valueAt(this.#spec, [name]) === undefined) {
      return h("div", { class: "adder" }, h("p", { class: "note" }, help), this.#adder(`Add ${name}`, [name], {}));
    }
    const remove = h("button", { class: "link", onclick: () => this.#set([name], undefined) }, `Remove ${name}`);
    return h("div", { class: "fields" }, this.#def(child, [name], remove));
  }

  #map({ name: section, child }: Field): Child {
    const namesIn = (part: string) => Object.keys(valueAt(this.#spec, [part]) ?? {});
    const [names, taken] = [namesIn(section), NAMED_PARTS.flatMap(namesIn)];
    const presets = this.#presets.filter(({ kind }) => kind === child);
    const types =
      child === "sense"
        ? (this.#studio.wary.fields(child).find(({ name }) => name === "type")?.choices ?? [])
        : [child];
    const add = (word: string) => {
      const stem = SENSE_NAMES[word] ?? word;
      const name = [stem, ...taken.map((_, i) => `${stem}_${i + 2}`)].find((each) => !taken.includes(each)) ?? stem;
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
    const type = valueAt(this.#spec, [...path, "type"]) as SenseType;
    const fields = this.#studio.wary
      .fields(kind)
      .filter(({ name, senseTypes }) => kind !== "sense" || (name !== "type" && senseTypes.includes(type)));
    // A choice may be refused for want of another field, which must then be in sight.
    const wanted = this.#changes.refusal?.field;
    if (fields.some(({ name }) => pathText([...path, name]) === wanted && wanted !== this.#changes.refusal?.id)) {
      this.#folds.set(key, true);
    }
    const showsAll = this.#folds.get(key) ?? false;
    const onclick = () => {
      this.#folds.set(key, !showsAll);
      this.#changes.redraw();
    };
    const more = h(
      "button",
      { id: key, class: "link", "aria-expanded": showsAll, onclick },
      showsAll ? "Show fewer" : "Show all fields",
    );
    return [this.#notes(path), this.#fields(fields, path, showsAll), h("div", { class: "links" }, more, footer)];
  }

  #fields(fields: Field[], path: Path, showsAll: boolean): Child {
    const usual = usualFields(fields, valueAt(this.#spec, path), path[0] === "search");
    const names = [...new Set(fields.filter(({ flags }) => !flags.includes("key")).map(({ name }) => name))];
    return names.map((name) => {
      const at = [...path, ...name.split(".")];
      const given = valueAt(this.#spec, at);
      // Where `decay` or `sensed_by` is a map, its parts have rows of their own.
      const value = isRecord(given) && names.some((other) => other.startsWith(`${name}.`)) ? undefined : given;
      const forms = fields.filter((field) => field.name === name);
      const field = (typeof value === "object" && forms.find(({ type }) => type === "def")) || forms[0];
      const notes = this.#notes(at);
      const isShown = showsAll || value !== undefined || usual.test(name) || notes.length > 0;
      return isShown && [this.#field(field, at, value, wordsOf(forms, this.#spec)), notes];
    });
  }

  #field(field: Field, path: Path, value: unknown, words: string[]): Child {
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
        // Of cones, the first that holds the target counts.
        const swapped = items.with(i, items.at(i - 1)).with(i - 1, items[i]);
        const raise =
          i > 0 &&
          field.child === "cone" &&
          h("button", { class: "link", onclick: () => this.#set(path, swapped) }, "Move up");
        return h(
          "fieldset",
          {},
          h("legend", {}, `${titled(noun)} ${i + 1}`),
          this.#def(field.child, [...path, i], [raise, remove]),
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
    return row(control({ ...this.#binding(field, path, words), value }));
  }

  #curve({ name }: Field, path: Path, value: unknown, row: (content: Child) => Child): Child {
    const { keys, interpolation } = (Array.isArray(value) ? { keys: value as Pair[] } : value) as CurveSpec;
    const id = pathText(path);
    const [, field] = this.#studio.wary.fields("curve");
    const { set: change, slide } = this.#binding(field, [...path, "keys"], []);
    return [
      row(control({ ...this.#binding(field, [...path, field.name], field.choices), id, value: interpolation })),
      curveEditor({
        id,
        label: titled(name),
        unit: CURVE_UNITS[name] ?? "",
        keys,
        interpolation: interpolation ?? "linear",
        change,
        slide,
      }),
      ["keys", field.name].map((part) => this.#notes([...path, part])),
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

  /** The checker's warnings about a field, and why a change to it was refused. */
  #notes(path: Path): HTMLElement[] {
    const id = pathText(path);
    const own = this.#studio.problems.filter((problem) => problem.profile === this.#profile && problem.path === id);
    const refusal = this.#changes.refusalAt(id);
    return [
      ...(refusal ? [h("p", { id: `${id} refusal`, class: "refusal" }, refusal.message)] : []),
      ...own.map(({ message }) => h("p", { class: "warning" }, message)),
    ];
  }
}
