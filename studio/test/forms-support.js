// The forms' modules in Node, with a studio that only reads its files.
import { readFileSync } from "node:fs";
import { TOP, wary } from "../../bindings/js/test/support.js";

export { wary };

export const sourcesOf = (files) => ({
  entry: Object.keys(files)[0],
  nameOf: (path) => path,
  text: (path) => files[path],
});

/** As the studio does, it takes a change only if the files can then be read. */
export const workbench = (readProject, files) => ({
  wary,
  files,
  changes: 0,
  notice: "",
  get sources() {
    return sourcesOf(this.files);
  },
  change(texts) {
    readProject(wary, sourcesOf({ ...this.files, ...texts })).file.dispose();
    this.files = { ...this.files, ...texts };
    this.changes++;
  },
  tell(notice) {
    this.notice = notice;
  },
});

export const example = (path) => readFileSync(`${TOP}${path}`, "utf8");
export const windows = (text) => text.replaceAll("\n", "\r\n");

/**
 * In the tests' files, a comment says what it is about: `# on:WORD` must follow that word on its line, and
 * `# over:WORD` must have it on the next line. These are the ones that do not.
 */
export function strayComments(text) {
  const lines = text.split(/\r\n?|\n/);
  return lines.flatMap((line, i) => {
    const [comment, where, word] = /# (on|over):(\S+)/.exec(line) ?? [];
    const subject = where === "on" ? line.replace(comment, "") : lines[i + 1];
    return comment && !subject?.includes(word) ? [comment] : [];
  });
}

export const commentsOf = (text) => (text.match(/# (on|over):\S+/g) ?? []).sort();
