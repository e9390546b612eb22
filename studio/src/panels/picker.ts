import { h } from "../dom.ts";

/** A hidden input, to be clicked. It takes any file, since a game may give its recordings any name. */
export function filePicker(of: "files" | "folder", take: (files: File[]) => void): HTMLInputElement {
  const onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) {
      take(files);
    }
  };
  const input = h("input", { type: "file", multiple: true, hidden: true, webkitdirectory: of === "folder", onchange });
  return input;
}
