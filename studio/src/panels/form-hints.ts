// What the library's field table does not say about a form: which fields matter most, and what new things start as.
import type { DefKind, Field } from "wary";
import { valueAt } from "../tuning/specs.ts";

/** Shown even at their defaults; the rest wait behind "Show all". */
const USUAL =
  /^(range|fov|distance_curve|gain|decay|forget_delay|thresholds\..*|stage|radius|delay|relations|min_stage|tests|test|factor|disturbance|alarm|fade|acuity|generator|around)$/;
const USUAL_IN_SEARCH = /^(duration|speed|max_searchers|radius)$/;
export const CURVE_UNITS: Record<string, string> = {
  distance_curve: "m",
  motion_curve: "m/s",
  contact_curve: "s",
  age_curve: "s",
};
export const SENSE_NAMES: Record<string, string> = {
  sight: "eyes",
  hearing: "ears",
  damage: "pain",
  proximity: "touch",
  smell: "nose",
};

/** What a new item of a list starts as. */
export const BLANKS: Partial<Record<DefKind, object>> = {
  test: { test: "distance", factor: -1 },
  place_test: { test: "walk", factor: -1 },
};

export const titled = (name: string) =>
  name
    .replace(/[._]/g, " ")
    .replace("fov", "FOV")
    .replace(/^./, (first) => first.toUpperCase());

/** The word in the menu of shapes that makes the shape a curve. */
export const OWN_CURVE = "a curve";

/** Fields that name a part of the same profile. */
const NAMED_IN: Record<string, string> = {
  dominant: "senses",
  sense: "senses",
  sensed_by: "senses",
  "sensed_by.all": "senses",
  selector: "selectors",
};

/** `forms` are the rows of one field. */
export function wordsOf(forms: Field[], spec: unknown): string[] {
  const part = NAMED_IN[forms[0].name];
  const words = forms.flatMap(({ type, choices }) => (type === "def" ? [OWN_CURVE] : choices));
  return part ? Object.keys(valueAt(spec, [part]) ?? {}) : words;
}

/** `spec` is that of the sense, block or test that has the fields. */
export function usualFields(fields: Field[], spec: unknown, isSearch: boolean): RegExp {
  const mode = fields.find(({ name }) => name === "mode");
  if ((valueAt(spec, ["mode"]) ?? mode?.choices[mode.initial ?? 0]) === "instant") {
    return /^(awareness_gain|max_awareness)$/;
  }
  return valueAt(spec, ["cones"]) ? /^(distance_curve|cones)$/ : isSearch ? USUAL_IN_SEARCH : USUAL;
}
