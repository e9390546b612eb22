// The library's field table, from which the JSON Schema and the reference are made too.
import type { Engine } from "./engine.js";
import { type DefKind, ENUMS, FIELD, type SenseType, type WaryField } from "./generated/abi.js";
import { readStruct, valueOfWord } from "./structs.js";

/** One field of a file. A dotted name is a nested map; rows of one name are forms of one key, or differ by sense. */
export interface Field extends Pick<WaryField, "min" | "max" | "type" | "flags" | "child"> {
  name: string;
  unit: string;
  help: string;
  /** The default; null for an optional number. For a choice it is an index, and for `choices` a sum of bits. */
  initial: number | null;
  initialSecond: number | null;
  choices: string[];
  /** For a field of a sense, the types that have it. */
  senseTypes: SenseType[];
}

function readField(engine: Engine, row: number): Field {
  const { min, max, type, flags, child, name, unit, help, initial, initialSecond, senseTypes } = readStruct(
    { engine },
    FIELD,
    row,
  );
  const choices = [];
  for (let choice = engine.uint(row + FIELD.at.choices); choice && engine.uint(choice); choice += 4) {
    choices.push(engine.text(engine.uint(choice)));
  }
  return {
    ...{ name: name ?? "", unit: unit ?? "", help: help ?? "" },
    ...{ min, max, type, flags, child, initial, initialSecond, choices },
    senseTypes: (Object.keys(ENUMS.sense_type) as SenseType[]).filter((_, bit) => (senseTypes >> bit) & 1),
  };
}

/** @internal */
export function readFields(engine: Engine, kind: DefKind): Field[] {
  const fields = [];
  for (let row; (row = engine.c.wary_field_at(valueOfWord("kind", ENUMS.def_kind, kind), fields.length));) {
    fields.push(readField(engine, row));
  }
  return fields;
}
