// The control for each type of field in the library's table.
import type { Field } from "wary";
import { parse } from "yaml";
import { type Attributes, brief, type Child, h, options, valueOf } from "../dom.ts";
import { oneLine } from "../yaml/splice.ts";

export interface Binding {
  id: string;
  field: Field;
  /** Undefined while the field is at its default. */
  value: unknown;
  /** The words that it may be: the table's, or the names in the profile. */
  words: string[];
  /** What was typed here and refused, to be put right rather than typed again. */
  refused?: string;
  /** `text` is what was typed for it. */
  set: (value: unknown, text?: string) => void;
  /** For one of the many values that a drag passes through. */
  slide: (value: unknown) => void;
}

const SLIDER_ENDS: Record<string, number> = { m: 50, s: 20, "1/s": 2 };

/** What a designer types is read as YAML. Whatever is wrong with it, the library says. */
function typed(text: string): unknown {
  try {
    return text.trim() === "" ? undefined : ((parse(text, { logLevel: "error" }) as unknown) ?? text);
  } catch {
    return text;
  }
}

/** A list or map may be typed without its brackets. */
function bracketed(text: string, { type }: Field): string {
  const isBare = !/^\s*([[{]|$)/.test(text);
  const isMap = type === "attributes" || text.includes(": ");
  return isBare && isMap ? `{${text}}` : isBare && type === "pair" && text.includes(", ") ? `[${text}]` : text;
}

function shown(value: unknown): string {
  return value === undefined ? "" : oneLine(value);
}

function textBox({ id, refused, set }: Binding, text: string, read: (text: string) => unknown, more: Attributes) {
  const onchange = (event: Event) => set(read(valueOf(event)), valueOf(event));
  const invalid =
    refused === undefined ? {} : { "aria-invalid": true, "aria-describedby": `${id} refusal`, value: refused };
  return h("input", {
    id,
    value: text,
    "data-value": text,
    autocomplete: "off",
    spellcheck: "false",
    onchange,
    ...more,
    ...invalid,
  });
}

function numberControl(binding: Binding): Child {
  const { id, field, value, slide } = binding;
  const { initial, unit, name } = field;
  const current = typeof value === "string" ? Infinity : ((value as number | undefined) ?? initial);
  const usual = field.max <= 360 ? field.max : (SLIDER_ENDS[unit] ?? (field.type === "integer" ? 32 : 2));
  const max = Math.min(
    field.max,
    Math.max(usual, Number.isFinite(current) ? Math.ceil(1.25 * Math.abs(current ?? 0)) : 0),
  );
  const step = field.type === "integer" || max > 90 ? 1 : max > 25 ? 0.5 : max > 5 ? 0.1 : 0.01;
  // Its steps are counted from here, and every one of them must be allowed.
  const steps = Math.max(field.min, -max) / step;
  const min = brief(step * (field.flags.includes("above_min") ? Math.floor(steps) + 1 : Math.ceil(steps - 1e-9)), 6);
  const text = current === null ? "" : current === Infinity ? "∞" : brief(current, 6);
  const title = field.flags.includes("unlimited") && `A number, or ${unit === "s" ? "forever" : "unlimited"}`;
  const box = textBox(binding, text, (each) => typed(each.replace("∞", "unlimited")), { placeholder: "unset", title });
  const slider: HTMLInputElement = h("input", {
    ...{ type: "range", id: `${id} slider`, "aria-label": `${name} slider`, min, max, step },
    value: Math.min(max, current ?? Math.max(0, Number(min))),
    oninput: () => slide(Number((box.value = slider.value))),
  });
  return [slider, h("span", { class: "number" }, box, h("small", {}, unit.replace("deg", "°").replace("1/s", "/s")))];
}

/** With `unset`, it has a choice of that name for leaving the field out. */
function menu({ id, set }: Binding, words: string[], current: string | undefined, unset?: string): Child {
  const read = (word: string) => (word === "" ? undefined : word);
  const all = current === undefined || words.includes(current) ? words : [...words, current];
  return h(
    "select",
    { id, class: "wide", onchange: (event: Event) => set(read(valueOf(event))) },
    unset && h("option", { value: "" }, unset),
    options(all, current),
  );
}

function toggles({ id, field, value, words, set }: Binding): Child {
  const current =
    (value as string[] | undefined) ?? field.choices.filter((_, bit) => ((field.initial ?? 0) >> bit) & 1);
  const toggle = (word: string) => {
    const chosen = words.filter((each) => current.includes(each) !== (each === word));
    set(field.type === "texts" && chosen.length === 0 ? undefined : chosen);
  };
  const button = (word: string) =>
    h("button", { id: `${id} ${word}`, "aria-pressed": current.includes(word), onclick: () => toggle(word) }, word);
  return h("div", { id, class: "segmented wide", role: "group", "aria-label": field.name }, words.map(button));
}

function textControl(binding: Binding): Child {
  const { id, field, value, words } = binding;
  const hints: Partial<Record<Field["type"], string>> = {
    pair: field.initial === null ? "[low, high]" : `[${field.initial}, ${field.initialSecond}]`,
    attributes: "gunshot: 2, other: 1",
    tag_query: "tag, or any: [a, b]",
  };
  const isName = field.type === "text";
  const read = (text: string) => (isName ? text.trim() || undefined : typed(bracketed(text, field)));
  const more = { class: "wide", placeholder: hints[field.type] ?? "unset", list: `${id} words` };
  return [
    textBox(binding, isName && typeof value === "string" ? value : shown(value), read, more),
    h("datalist", { id: `${id} words` }, options(words)),
  ];
}

export function control(binding: Binding): Child {
  const { id, field, value, words, set } = binding;
  const word = value as string | undefined;
  if ((field.type === "number" || field.type === "integer") && typeof value !== "object") {
    return numberControl(binding);
  } else if (field.type === "flag" && field.flags.includes("optional")) {
    const setFlag = (next: unknown) => set(next && next === "true");
    return menu({ ...binding, set: setFlag }, ["true", "false"], shown(value) || undefined, "default");
  } else if (field.type === "flag") {
    const checked = (value as boolean | undefined) ?? field.initial === 1;
    return h("input", { id, type: "checkbox", class: "wide", checked, onchange: () => set(!checked) });
  } else if (field.type === "choice") {
    return menu(binding, words.slice(Math.max(0, field.min)), word ?? field.choices[field.initial ?? 0]);
  } else if (field.type === "text" && words.length > 0) {
    return menu(binding, words, word, field.flags.includes("required") ? undefined : "default");
  }
  return field.type === "choices" || field.type === "texts" ? toggles(binding) : textControl(binding);
}
