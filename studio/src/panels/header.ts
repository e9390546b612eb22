// The bar at the top: the project, whether it is stored, Undo and Redo, and opening and saving.
import { Desk } from "../desk.ts";
import { h, show, svg, valueOf } from "../dom.ts";
import { droppedOf, pickedOf } from "../files/picked.ts";
import logo from "../logo.svg";
import { baseName } from "../project/paths.ts";
import type { Listing } from "../storage/shelf.ts";
import type { Studio } from "../studio.ts";
import { FilesDialog } from "./files.ts";
import { filePicker } from "./picker.ts";

const GLYPHS = {
  undo: "M5.5 3L2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H6",
  redo: "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H10",
  folder: "M2 4a1 1 0 0 1 1-1h3l1.5 2H13a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1z",
};

function glyphButton(glyph: keyof typeof GLYPHS, label: string, title: string, onclick: () => void) {
  const picture = svg(
    "svg",
    { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true },
    svg("path", { d: GLYPHS[glyph] }),
  );
  return h("button", { class: "icon-button", "aria-label": label, title, onclick }, picture);
}

export class Header {
  readonly element: HTMLElement;
  readonly picker: HTMLInputElement;
  /** With Ctrl. */
  readonly chords = { s: () => this.save(), o: () => this.picker.click() };
  readonly #studio: Studio;
  readonly #desk: Desk;
  readonly #files: FilesDialog;
  readonly #chooser: HTMLSelectElement;
  readonly #state = h("span", { class: "file-state" });
  readonly #undo = glyphButton("undo", "Undo", "Undo (Ctrl+Z)", () => this.#studio.undo());
  readonly #redo = glyphButton("redo", "Redo", "Redo (Ctrl+Shift+Z)", () => this.#studio.redo());
  readonly #save = h("button", { class: "primary", onclick: () => this.save() }, "Save");

  constructor(studio: Studio, showHelp: () => void) {
    const desk = new Desk(studio);
    [this.#studio, this.#desk, this.#files] = [studio, desk, new FilesDialog(studio, desk)];
    const open = (files: File[]) => void desk.open(pickedOf(files));
    this.picker = filePicker("files", open);
    const folderPicker = filePicker("folder", open);
    this.#chooser = h("select", { "aria-label": "Scenario", onchange: (event: Event) => desk.choose(valueOf(event)) });
    const openTitle = "Open a scenario, a level, a recording or a zip (Ctrl+O)";
    this.element = h(
      "header",
      { class: "header" },
      h("h1", {}, h("img", { src: logo, alt: "" }), "wary ", h("span", {}, "studio")),
      this.#chooser,
      this.#state,
      h("div", { class: "segmented" }, this.#undo, this.#redo),
      h(
        "div",
        { class: "segmented" },
        h("button", { title: openTitle, onclick: () => this.picker.click() }, "Open…"),
        glyphButton("folder", "Open a folder…", "Open a folder", () => folderPicker.click()),
      ),
      h("button", { title: "Add, replace or remove this project's files", onclick: () => this.#files.show() }, "Files"),
      this.#save,
      h("button", { title: "Controls (?)", onclick: showHelp }, "Controls"),
      this.picker,
      this.#files.element,
    );
    desk.onChange(() => this.#describe());
    // What is being typed can be undone too.
    addEventListener("input", () => studio.gestures.isTyping && (this.#undo.disabled = false));
  }

  async start(): Promise<void> {
    await this.#desk.start();
    this.#acceptDrops();
  }

  save(): void {
    this.#desk.save();
  }

  #describe(): void {
    const { project } = this.#studio;
    const { examples, listings } = this.#desk.projects;
    const { failure } = project.keeper;
    const { done, undone } = project.state.history;
    const group = (label: string, members: Listing[]) =>
      members.length > 0 &&
      h(
        "optgroup",
        { label },
        members.map(({ id, title }) => h("option", { value: id }, title)),
      );
    show(this.#chooser, group("Examples", examples), group("Your files", listings.toReversed()));
    if (this.#chooser.value !== project.id) {
      this.#chooser.value = project.id;
    }
    const note = failure
      ? h("span", { class: "edited unstored", title: `Not stored, because ${failure}` }, "not stored: save it")
      : project.isEdited && h("span", { class: "edited" }, "edited", h("span", {}, ", kept in this browser"));
    show(this.#state, h("span", { title: project.entry }, baseName(project.entry)), note);
    this.#undo.disabled = done.length === 0;
    this.#redo.disabled = undone.length === 0;
    this.#save.title = `Download ${project.paths.length === 1 ? "the YAML" : "all its files as a zip"} (Ctrl+S)`;
    document.title = `${baseName(project.entry)} · wary studio`;
  }

  #acceptDrops(): void {
    const handle = (type: "dragover" | "dragleave" | "drop") => (event: DragEvent) => {
      if (event.dataTransfer?.types.includes("Files")) {
        const isForProject = this.#files.element.open;
        event.preventDefault();
        event.stopPropagation();
        document.body.classList.toggle("dropping", type === "dragover" && !isForProject);
        void (type === "drop" && this.#desk[isForProject ? "add" : "open"](droppedOf(event.dataTransfer)));
      }
    };
    (["dragover", "dragleave", "drop"] as const).forEach((type) => addEventListener(type, handle(type), true));
  }
}
