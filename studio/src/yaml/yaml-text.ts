// Values as the text of a YAML or JSON file.
import { stringify } from "yaml";

/** YAML that is written as it stands, in place of a value. */
export class Verbatim {
  constructor(readonly text: string) {}
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Verbatim);

export const entriesOf = (record: object) => Object.entries(record).filter(([, value]) => value !== undefined);

export function written(value: unknown, asJson: boolean): string {
  if (value instanceof Verbatim) {
    return value.text;
  } else if (Array.isArray(value)) {
    return `[${value.map((item) => written(item, asJson)).join(", ")}]`;
  } else if (isRecord(value)) {
    const pairs = entriesOf(value).map(([key, item]) => `${written(key, asJson)}: ${written(item, asJson)}`);
    return `{${pairs.join(", ")}}`;
  }
  const needsQuotes = typeof value === "string" && !/^[\p{L}\w.][\p{L}\w.-]*$/u.test(value);
  return asJson || needsQuotes ? JSON.stringify(value ?? null) : stringify(value ?? null).trim();
}

export const isJson = (file: string): boolean => /\.json$/i.test(file);

/** A value as YAML, on one line. */
export const oneLine = (value: unknown): string => written(value, false);
