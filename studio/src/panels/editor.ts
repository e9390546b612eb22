// The YAML, with errors and the checker's warnings in place. It follows the project's texts, whoever changes them.
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Text, type Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { h, messageOf, show, showOptions, valueOf } from "../dom.ts";
import { hunksBetween } from "../project/differences.ts";
import type { Problem } from "../project/problems.ts";
import type { Spot } from "../project/step-summary.ts";
import type { Studio } from "../studio.ts";

const FROM_OUTSIDE = Annotation.define<boolean>();

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: "#8ec7ff" },
  { tag: tags.comment, color: "#8590a3" },
  { tag: [tags.string, tags.labelName], color: "#f0cf85" },
  { tag: [tags.separator, tags.bracket, tags.punctuation], color: "#97a1b3" },
]);

function offsetOf(text: Text, { line, column }: Spot): number {
  const { from, text: content } = text.line(Math.min(Math.max(line, 1), text.lines));
  return from + [...content].slice(0, Math.max(column - 1, 0)).join("").length;
}

function diagnosticOf(text: Text, problem: Problem): Diagnostic {
  const from = offsetOf(text, problem);
  const length = text.sliceString(from, text.lineAt(from).to).search(/(?<=.)[\s,:\]}]|$/);
  return { from, to: from + length, severity: problem.severity, message: problem.message };
}

/** A character typed, composed or deleted, and not a paste, an indent or the like. */
function isKeystroke(transaction: Transaction): boolean {
  let size = 0;
  transaction.changes.iterChangedRanges((from, to, newFrom, newTo) => (size += to - from + newTo - newFrom));
  const isSmall = size <= 2 || transaction.isUserEvent("input.type.compose");
  return isSmall && ["input.type", "delete"].some((event) => transaction.isUserEvent(event));
}

const withPlainNewlines = (text = "") => text.replace(/\r\n?/g, "\n");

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
  #name = "";
  /** A run of typing is one step, until the cursor jumps or a new line begins. */
  #typing: { cursor: number } | null = null;
  #isTelling = false;
  #keepsColumn = false;
  #hasToldWayOut = false;

  constructor(studio: Studio) {
    this.#studio = studio;
    const bar = h("div", { class: "pair" }, this.#files, this.#revert);
    this.element = h("div", { class: "editor" }, bar, this.#view.dom, this.#problems);
    studio.on("project", () => {
      this.#name = "";
      this.#switchTo(studio.project.entry);
    });
    studio.on("text", () => this.#isTelling || this.#follow());
    studio.on("file", () => this.#report());
  }

  undo = (): void => this.#studio.undo();
  redo = (): void => this.#studio.redo();

  /** With Ctrl. */
  readonly chords = { z: this.undo, y: this.redo, "shift z": this.redo };

  #switchTo(name: string): void {
    if (name === this.#name) {
      return;
    }
    const extensions = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), yaml(), indentUnit.of("  "), syntaxHighlighting(COLORS)],
      keymap.of([...defaultKeymap, { key: "Tab", run: () => this.#tellWayOut() }, indentWithTab]),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": "YAML", "aria-description": "Escape, then Tab, leaves it" }),
      EditorView.updateListener.of((update) => this.#typed(update)),
      EditorView.scrollHandler.of((_, { head }) => this.#keepsColumn && this.#scrollToLineAt(head)),
      EditorView.domEventHandlers({ beforeinput: (event) => this.#takeMenuCommand(event) }),
    ];
    [this.#name, this.#typing] = [name, null];
    this.#view.setState(EditorState.create({ doc: this.#studio.project.text(name), extensions }));
    this.#report();
  }

  /** Once, and it leaves the key to indent. */
  #tellWayOut(): false {
    if (!this.#hasToldWayOut) {
      this.#hasToldWayOut = true;
      this.#studio.tell("Tab indents here. To leave the editor, press Esc and then Tab.");
    }
    return false;
  }

  /** The browser's own menus have an Undo and a Redo too. */
  #takeMenuCommand({ inputType }: InputEvent): boolean {
    const command = { historyUndo: this.undo, historyRedo: this.redo }[inputType];
    command?.();
    return command !== undefined;
  }

  #typed({ changes, docChanged, transactions, state }: ViewUpdate): void {
    if (!docChanged || transactions.some((transaction) => transaction.annotation(FROM_OUTSIDE))) {
      return;
    }
    const studio = this.#studio;
    const last = this.#typing;
    const isKeyed = transactions.every(isKeystroke);
    const goesOn = isKeyed && last && changes.touchesRange(last.cursor);
    const run = Object.assign(goesOn ? last : {}, { cursor: state.selection.main.head });
    const newline = studio.project.text(this.#name)?.includes("\r\n") ? "\r\n" : "\n";
    [this.#typing, this.#keepsColumn, this.#isTelling] = [isKeyed ? run : null, false, true];
    studio.setText(this.#name, state.doc.sliceString(0, undefined, newline), isKeyed ? run : studio.gestures.current);
    this.#isTelling = false;
  }

  /** Takes over a change that was made elsewhere, and shows where, if it was made in this tab. */
  #follow(): void {
    const { project, spot } = this.#studio;
    const view = this.#view;
    this.#switchTo(spot?.file ?? (project.textNames.includes(this.#name) ? this.#name : project.entry));
    const hunks = hunksBetween(view.state.doc.toString(), withPlainNewlines(project.text(this.#name)));
    const changes = hunks.map(({ at, before, after }) => ({ from: at, to: at + before.length, insert: after }));
    view.dispatch({ changes, annotations: FROM_OUTSIDE.of(true) });
    if (spot) {
      const anchor = offsetOf(view.state.doc, spot);
      this.#keepsColumn = !view.hasFocus;
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor) });
    }
  }

  /** Only up or down: scrolling sideways would hide the keys at the starts of the lines. */
  #scrollToLineAt(offset: number): boolean {
    const { scrollDOM: scroller } = this.#view;
    const { top, bottom } = this.#view.lineBlockAt(offset);
    const margin = Math.min(120, scroller.clientHeight / 3);
    const lowest = Math.max(scroller.scrollTop, bottom + margin - scroller.clientHeight);
    scroller.scrollTop = Math.min(top - margin, lowest);
    this.#keepsColumn = false;
    return true;
  }

  #restore(): void {
    const { project } = this.#studio;
    const original = project.original(this.#name);
    if (typeof original === "string") {
      void this.#studio.rearrange({ texts: { [this.#name]: original } });
    }
  }

  #report(): void {
    const { problems, project, run, error } = this.#studio;
    const { state } = this.#view;
    const here = problems.filter(
      ({ file, line, severity }) => file === this.#name && (line > 0 || severity === "error"),
    );
    this.#view.dispatch(
      setDiagnostics(
        state,
        here.map((problem) => diagnosticOf(state.doc, problem)),
      ),
    );
    showOptions(this.#files, project.textNames, this.#name);
    this.#revert.disabled = !project.editedNames.includes(this.#name);
    // A row that looks the same is kept, with its listener, so that looks up its problem when it is clicked.
    const row = (problem: Problem, i: number) => [
      h(
        "button",
        { class: problem.severity, onclick: () => this.#reveal(this.#studio.problems[i]) },
        h(
          "b",
          {},
          `${problem.severity === "error" ? "Error" : "Warning"}${problem.line ? `, line ${problem.line}` : ""}`,
        ),
        problem.file === this.#name ? " " : ` ${problem.line ? "of" : "in"} ${problem.file}: `,
        problem.message,
      ),
      problem.fix &&
        h("button", { class: "fix", onclick: () => this.#fix(this.#studio.problems[i]) }, problem.fix.label),
    ];
    const note = error
      ? run && "The last good version is still running."
      : problems.length === 0 && "No errors or warnings.";
    show(this.#problems, problems.map(row), note && h("p", {}, note));
  }

  #fix({ fix }: Problem): void {
    try {
      this.#studio.change(fix?.texts() ?? {});
    } catch (error) {
      this.#studio.tell(`Not changed: ${messageOf(error)}`);
    }
  }

  #reveal(problem: Problem): void {
    this.#switchTo(this.#studio.project.textNames.includes(problem.file) ? problem.file : this.#name);
    const anchor = offsetOf(this.#view.state.doc, problem);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }
}
