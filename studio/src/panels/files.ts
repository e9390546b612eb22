// The dialog of the open project's files: adding, replacing and removing them, and choosing the scenario.
import type { Desk } from "../desk.ts";
import { type Child, h, iconButton, show } from "../dom.ts";
import { type Picked, pickedOf } from "../files/picked.ts";
import { missingOf, needsOf, outlineOf, type Reference } from "../files/references.ts";
import { bytesOf, download } from "../files/save.ts";
import { sizeOf } from "../project/bundle.ts";
import { baseName } from "../project/paths.ts";
import type { Studio } from "../studio.ts";
import "../styles/files.css";
import { filePicker } from "./picker.ts";

const sizeText = (bytes: number) =>
  bytes < 1e6 ? `${Math.max(1, Math.round(bytes / 1e3))} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

function link(text: string, label: string, onclick: () => unknown): HTMLElement {
  return h("button", { class: "link", "aria-label": label, onclick }, text);
}

export class FilesDialog {
  readonly element: HTMLDialogElement;
  readonly #studio: Studio;
  readonly #desk: Desk;
  readonly #title = h("h2");
  readonly #rows = h("ul");
  /** The page's own notices are behind the dialog. */
  readonly #notice = h("p", { class: "note", role: "status" });
  readonly #footer = h("footer");
  /** The browser drops a picker that nothing holds while it is open. */
  #picker: HTMLInputElement | null = null;
  #isAsking = false;

  constructor(studio: Studio, desk: Desk) {
    [this.#studio, this.#desk] = [studio, desk];
    this.element = h("dialog", { class: "files", "aria-label": "Files", onclose: () => this.#empty() });
    desk.onChange(() => this.#update());
    studio.on("project", () => (this.#isAsking = false));
    studio.on("notice", () => this.element.open && show(this.#notice, studio.notice));
  }

  show(): void {
    this.#studio.settle();
    this.#isAsking = false;
    show(this.#notice);
    const close = iconButton("close", "Close", () => this.element.close());
    this.element.replaceChildren(h("header", {}, this.#title, close), this.#rows, this.#notice, this.#footer);
    this.element.showModal();
    this.#update();
  }

  #empty(): void {
    if (!this.element.open) {
      this.element.replaceChildren();
    }
  }

  #pick(of: "files" | "folder", use: (picked: Promise<Picked[]>) => Promise<void>): void {
    this.#picker = filePicker(of, (files) => void use(pickedOf(files)));
    this.#picker.click();
  }

  #update(): void {
    if (!this.element.open) {
      return;
    }
    const { bundle, entry, paths } = this.#studio.project;
    const used = new Set([entry, ...needsOf(bundle.files, [entry]).map(({ path }) => path)]);
    const spare = paths.filter((path) => !used.has(path)).sort();
    show(this.#title, `Files of ${bundle.title}`);
    show(
      this.#rows,
      missingOf(bundle.files, [entry]).map((need) => this.#missingRow(need, spare)),
      [...[...used].filter((path) => paths.includes(path)), ...spare].map((path) => this.#row(path, used.has(path))),
    );
    show(this.#footer, this.#isAsking ? this.#question() : this.#actions());
  }

  #missingRow({ path, from }: Reference, spare: string[]): Child {
    const namesake = spare.find((other) => baseName(other) === baseName(path));
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("code", {}, path),
        h("span", { class: "chip error" }, "missing"),
        h("small", {}, `${from} names it`),
      ),
      namesake && link(`Use ${namesake}`, `Use ${namesake} as ${path}`, () => this.#move(namesake, path)),
      link("Find…", `Find ${path}`, () => this.#pick("files", (picked) => this.#desk.replace(path, picked))),
    );
  }

  #row(path: string, isUsed: boolean): Child {
    const studio = this.#studio;
    const content = () => studio.project.text(path) ?? studio.project.original(path) ?? "";
    const text = studio.project.text(path);
    const isEntry = path === studio.project.entry;
    const remove = async () => {
      await studio.rearrange({ files: { [path]: null } });
      studio.tell(`Took out ${path}; Undo brings it back.`);
    };
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("code", {}, path),
        isEntry && h("span", { class: "chip on" }, "scenario"),
        studio.project.editedNames.includes(path) && h("span", { class: "chip warn" }, "edited"),
        h("small", {}, sizeText(sizeOf(content())), !isUsed && ", not used by this scenario"),
      ),
      !isEntry &&
        !!text &&
        outlineOf(text).isScenario &&
        link("Run", `Run ${path}`, () => studio.rearrange({ entry: path })),
      !isUsed && link("Take out", `Take out ${path}`, remove),
      link("Replace…", `Replace ${path}`, () => this.#pick("files", (picked) => this.#desk.replace(path, picked))),
      link("Download", `Download ${path}`, () => download(baseName(path), [bytesOf(content())])),
    );
  }

  #move(from: string, to: string): Promise<void> {
    const { project } = this.#studio;
    const text = project.text(from);
    const files = { [to]: project.original(from) ?? "", [from]: null };
    return this.#studio.rearrange({ files, texts: text === undefined ? {} : { [to]: text } });
  }

  #ask(isAsking: boolean): void {
    this.#isAsking = isAsking;
    this.#update();
    this.#footer.querySelector<HTMLElement>("button:last-child")?.focus();
  }

  #remove(): Promise<void> {
    this.element.close();
    return this.#desk.remove();
  }

  #actions(): Child {
    const { isExample, isEdited } = this.#studio.project;
    const add = (of: "files" | "folder") => () => this.#pick(of, (picked) => this.#desk.add(picked));
    const remove = () => (this.#studio.project.state.hasUnsavedWork ? this.#ask(true) : this.#remove());
    return [
      h("button", { onclick: add("files") }, "Add files…"),
      h("button", { onclick: add("folder") }, "Add a folder…"),
      h("span"),
      h(
        "button",
        { disabled: isExample && !isEdited, onclick: remove },
        isExample ? "Reset example" : "Remove project",
      ),
    ];
  }

  #question(): Child {
    const verb = this.#studio.project.isExample ? "Reset" : "Remove";
    return [
      h("span", { role: "alert" }, "It has work that was never downloaded, and this cannot be undone."),
      h("button", { class: "bad", onclick: () => this.#remove() }, `${verb} anyway`),
      h("button", { onclick: () => (this.#desk.save(), this.#ask(false)) }, "Save first"),
      // Under the pointer, so that a double click removes nothing.
      h("button", { class: "keep", onclick: () => this.#ask(false) }, "Keep it"),
    ];
  }
}
