// The control for each type of field in the library's table.
import type { Field } from "wary";
import { parse } from "yaml";
import { brief, type Child, h, options, valueOf } from "../dom.ts";
import { oneLine } from "../project/splice.ts";

export interface Binding {
  id: string;
  field: Field;
  /** Undefined while the field is at its default. */
  value: unknown;
  set: (value: unknown) => void;
}

const SLIDER_ENDS: Record<string, number> = { m: 50, s: 20, "1/s": 2 };

/** What a designer types is read as YAML. Whatever is wrong with it, the library says. */
function typed(text: string): unknown {
  try {
    return text.trim() === "" ? undefined : (parse(text) as unknown);
  } catch {
    return text;
  }
}

function shown(value: unknown): string {
  return value === undefined ? "" : oneLine(value);
}

function numberControl({ id, field, value, set }: Binding): Child {
  const { initial, unit, name } = field;
  const current = typeof value === "string" ? Infinity : ((value as number | undefined) ?? initial);
  const usual = field.max <= 360 ? field.max : (SLIDER_ENDS[unit] ?? (field.type === "integer" ? 32 : 2));
  const max = Math.min(
    field.max,
    Math.max(usual, Number.isFinite(current) ? Math.ceil(1.25 * Math.abs(current ?? 0)) : 0),
  );
  const min = Math.max(field.min, -max);
  const step = field.type === "integer" || max > 90 ? 1 : max > 25 ? 0.5 : max > 5 ? 0.1 : 0.01;
  const text = current === null ? "" : current === Infinity ? "∞" : brief(current, 6);
  const box: HTMLInputElement = h("input", {
    id,
    value: text,
    placeholder: "unset",
    autocomplete: "off",
    onchange: () => set(typed(box.value.replace("∞", "unlimited"))),
  });
  const slider: HTMLInputElement = h("input", {
    ...{ type: "range", id: `${id} slider`, "aria-label": `${name} slider`, min, max, step },
    value: Math.min(max, current ?? min),
    oninput: () => set(Number((box.value = slider.value))),
  });
  return [slider, h("span", { class: "number" }, box, h("small", {}, unit.replace("deg", "°").replace("1/s", "/s")))];
}

function menu({ id, set }: Binding, words: string[], current: string): Child {
  const onchange = (event: Event) => set(valueOf(event) === "default" ? undefined : typed(valueOf(event)));
  return h("select", { id, class: "wide", onchange }, options(words, current));
}

function toggles({ id, field, value, set }: Binding): Child {
  const current =
    (value as string[] | undefined) ?? field.choices.filter((_, bit) => ((field.initial ?? 0) >> bit) & 1);
  const toggle = (word: string) => set(field.choices.filter((each) => current.includes(each) !== (each === word)));
  const button = (word: string) =>
    h("button", { id: `${id} ${word}`, "aria-pressed": current.includes(word), onclick: () => toggle(word) }, word);
  return h("div", { id, class: "segmented wide", role: "group", "aria-label": field.name }, field.choices.map(button));
}

function textControl({ id, field, value, set }: Binding): Child {
  const isPair = field.type === "pair" && field.initial !== null;
  const blank = field.type === "attributes" ? "such as {gunshot: 2, other: 1}" : "unset";
  const placeholder = isPair ? `[${field.initial}, ${field.initialSecond}]` : blank;
  const onchange = (event: Event) => set(typed(valueOf(event)));
  const box: HTMLInputElement = h("input", {
    id,
    class: "wide",
    value: shown(value),
    placeholder,
    list: `${id} words`,
    autocomplete: "off",
    spellcheck: "false",
    onchange,
  });
  return [box, h("datalist", { id: `${id} words` }, options(field.choices))];
}

export function control(binding: Binding): Child {
  const { id, field, value, set } = binding;
  if ((field.type === "number" || field.type === "integer") && typeof value !== "object") {
    return numberControl(binding);
  } else if (field.type === "flag" && field.flags.includes("optional")) {
    return menu(binding, ["default", "true", "false"], shown(value) || "default");
  } else if (field.type === "flag") {
    const checked = (value as boolean | undefined) ?? field.initial === 1;
    return h("input", { id, type: "checkbox", class: "wide", checked, onchange: () => set(!checked) });
  } else if (field.type === "choice" && typeof value !== "object") {
    return menu(
      binding,
      field.choices.slice(Math.max(0, field.min)),
      shown(value) || field.choices[field.initial ?? 0],
    );
  }
  return field.type === "choices" ? toggles(binding) : textControl(binding);
}
