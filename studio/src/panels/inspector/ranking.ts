// The table of a selector's or a place's candidates: what each test measured, and what that adds to the score.
import { brief, type Child, h, table } from "../../dom.ts";

/** The panel has room for this many columns of figures. */
const MOST_COLUMNS = 3;

interface Ranked {
  name: string;
  chosen: boolean;
  /** Its score, or why it has none. */
  verdict: Child;
  values: (number | null)[];
  contributions: number[];
}

function cellsOf(tests: string[], { name, chosen, verdict, values, contributions }: Ranked): Child[] {
  const results = tests.map((_, i) => {
    const [value, adds] = [values[i] ?? null, contributions[i]];
    return value === null ? "–" : [brief(value), adds !== 0 && h("small", {}, ` ${adds > 0 ? "+" : ""}${brief(adds)}`)];
  });
  return [chosen ? h("b", {}, `▸ ${name}`) : name, ...results, verdict];
}

/** A row for each candidate; or where the tests would not fit across, a column. */
export function rankingTable(tests: string[], candidates: Ranked[]): Child {
  const titles = ["candidate", ...tests, "score"];
  const rows = candidates.map((candidate) => cellsOf(tests, candidate));
  if (tests.length < MOST_COLUMNS) {
    return rows.length > 0 && table(titles, rows, { class: "ranking" });
  }
  return Array.from({ length: Math.ceil(rows.length / MOST_COLUMNS) }, (_, page) => {
    const columns = rows.slice(page * MOST_COLUMNS, (page + 1) * MOST_COLUMNS);
    const [head, ...body] = titles.map((title, i) => [title, ...columns.map((cells) => cells[i])]);
    return table(head, body, { class: "ranking across" });
  });
}
