// The YAML, with errors and the checker's warnings in place. The forms' changes come through it, so they can be undone.
import { defaultKeymap, history, historyKeymap, redo, undo } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { h, show, showOptions, valueOf } from "../dom.ts";
import type { Problem } from "../project/problems.ts";
import type { Studio } from "../studio.ts";

const TYPING_PAUSE = 200;
const FROM_OUTSIDE = Annotation.define<boolean>();

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: "#8ec7ff" },
  { tag: tags.comment, color: "#8590a3" },
  { tag: [tags.string, tags.labelName], color: "#f0cf85" },
  { tag: [tags.separator, tags.bracket, tags.punctuation], color: "#97a1b3" },
]);

function offsetOf(text: Text, { line, column }: Problem): number {
  const { from, text: content } = text.line(Math.min(Math.max(line, 1), text.lines));
  return from + [...content].slice(0, Math.max(column - 1, 0)).join("").length;
}

function diagnosticOf(text: Text, problem: Problem): Diagnostic {
  const from = offsetOf(text, problem);
  const length = text.sliceString(from, text.lineAt(from).to).search(/(?<=.)[\s,:\]}]|$/);
  return { from, to: from + length, severity: problem.severity, message: problem.message };
}

/** The one stretch in which two texts differ. */
function difference(before: string, after: string) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) {
    head++;
  }
  while (tail < most - head && before.at(-1 - tail) === after.at(-1 - tail)) {
    tail++;
  }
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

export class Editor {
  readonly element: HTMLElement;
  readonly #studio: Studio;
  readonly #view = new EditorView();
  readonly #files = h("select", { "aria-label": "File", onchange: (event: Event) => this.#switchTo(valueOf(event)) });
  readonly #revert = h(
    "button",
    { title: "Go back to the text as it was opened; this can be undone", onclick: () => this.#restore() },
    "Revert",
  );
  readonly #problems = h("div", { class: "problems", role: "status" });
  /** The undo history of each file that is not showing. */
  readonly #states = new Map<string, EditorState>();
  #name = "";
  #timer = 0;

  constructor(studio: Studio) {
    this.#studio = studio;
    const bar = h("div", { class: "pair" }, this.#files, h("button", { onclick: this.undo }, "Undo"), this.#revert);
    this.element = h("div", { class: "editor" }, bar, this.#view.dom, this.#problems);
    studio.on("project", () => {
      this.#name = "";
      this.#states.clear();
      this.#switchTo(studio.project.bundle.entry);
    });
    studio.on("file", () => {
      this.#follow();
      this.#report();
    });
  }

  undo = (): void => void undo(this.#view);
  redo = (): void => void redo(this.#view);

  /** With Ctrl. */
  readonly chords = { z: this.undo, y: this.redo, "shift z": this.redo };

  #stateOf(name: string): EditorState {
    const extensions = [
      [
        lineNumbers(),
        lintGutter(),
        history(),
        highlightActiveLine(),
        yaml(),
        indentUnit.of("  "),
        syntaxHighlighting(COLORS),
      ],
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": "YAML" }),
      EditorView.updateListener.of((update) => this.#typed(update)),
    ];
    const state = this.#states.get(name) ?? EditorState.create({ doc: this.#studio.project.text(name), extensions });
    this.#states.set(name, state);
    return state;
  }

  #switchTo(name: string): void {
    if (name !== this.#name) {
      this.#states.set(this.#name, this.#view.state);
      this.#name = name;
      this.#studio.project.textNames.forEach((each) => this.#stateOf(each));
      this.#view.setState(this.#stateOf(name));
      this.#report();
    }
  }

  #typed({ docChanged, transactions, state }: ViewUpdate): void {
    if (docChanged && !transactions.some((transaction) => transaction.annotation(FROM_OUTSIDE))) {
      const newline = this.#studio.project.original(this.#name)?.includes("\r\n") ? "\r\n" : "\n";
      this.#studio.setText(this.#name, state.doc.sliceString(0, undefined, newline));
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.#studio.compile(), TYPING_PAUSE);
    }
  }

  /** Takes over what a form has changed, and shows where. */
  #follow(): void {
    for (const name of this.#studio.project.textNames) {
      const before = (name === this.#name ? this.#view.state : this.#stateOf(name)).doc.toString();
      const after = this.#studio.project.text(name)?.replace(/\r\n?/g, "\n") ?? "";
      if (before !== after && !this.#studio.error) {
        const changes = difference(before, after);
        this.#switchTo(name);
        const effects = EditorView.scrollIntoView(changes.from, { yMargin: 120, xMargin: 60 });
        this.#view.dispatch({
          changes,
          effects,
          selection: { anchor: changes.from },
          annotations: FROM_OUTSIDE.of(true),
        });
      }
    }
  }

  #restore(): void {
    const original = this.#studio.project.original(this.#name)?.replace(/\r\n?/g, "\n") ?? "";
    this.#view.dispatch({ changes: difference(this.#view.state.doc.toString(), original), userEvent: "revert" });
  }

  #report(): void {
    const { problems, project, run, error } = this.#studio;
    const { state } = this.#view;
    const here = problems.filter(({ file }) => file === this.#name);
    this.#view.dispatch(
      setDiagnostics(
        state,
        here.map((problem) => diagnosticOf(state.doc, problem)),
      ),
    );
    showOptions(this.#files, project.textNames, this.#name);
    this.#revert.disabled = !project.editedNames.includes(this.#name);
    const row = (problem: Problem) =>
      h(
        "button",
        { class: problem.severity, onclick: () => this.#reveal(problem) },
        h(
          "b",
          {},
          `${problem.severity === "error" ? "Error" : "Warning"}${problem.line ? `, line ${problem.line}` : ""}`,
        ),
        problem.file === this.#name ? " " : ` of ${problem.file} `,
        problem.message,
      );
    const note = error
      ? run && "The last good version is still running."
      : problems.length === 0 && "No errors or warnings.";
    show(this.#problems, problems.map(row), note && h("p", {}, note));
  }

  #reveal(problem: Problem): void {
    this.#switchTo(this.#studio.project.textNames.includes(problem.file) ? problem.file : this.#name);
    const anchor = offsetOf(this.#view.state.doc, problem);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }
}
