// The side panel: the inspector, or the forms with the YAML beside them.
import { h, show } from "../dom.ts";
import type { Studio } from "../studio.ts";
import { Editor } from "./editor.ts";
import { inspector } from "./inspector.ts";
import { recordingPanel } from "./recording.ts";
import { tuner } from "./tuner.ts";

type Tab = "Inspect" | "Tune";

export function sidePanel(studio: Studio, select: (name: string) => void) {
  const [inspecting, tuning, editor] = [inspector(studio, select), tuner(studio), new Editor(studio)];
  const recording = recordingPanel(studio, select, () => open("Tune"));
  const count = h("span");
  const pages = {
    Inspect: h("div", { class: "page" }, inspecting.element),
    Tune: h("div", { class: "page" }, tuning.element, editor.element),
  };
  const tabs = (["Inspect", "Tune"] as const).map((name) => {
    const onkeydown = ({ key }: KeyboardEvent) => /^Arrow(Left|Right)/.test(key) && switchTab();
    return {
      name,
      button: h("button", { role: "tab", onclick: () => open(name), onkeydown }, name, name === "Tune" && count),
    };
  });
  const element = h(
    "aside",
    { class: "side" },
    h(
      "div",
      { role: "tablist" },
      tabs.map(({ button }) => button),
    ),
    recording.element,
    Object.values(pages),
  );
  let current: Tab = "Inspect";

  function open(tab: Tab): void {
    current = element.dataset.tab = tab;
    for (const { name, button } of tabs) {
      button.ariaSelected = String(name === tab);
      Object.assign(pages[name], { hidden: name !== tab, role: "tabpanel", ariaLabel: name });
    }
  }

  function switchTab(): void {
    open(current === "Tune" ? "Inspect" : "Tune");
    tabs.find(({ name }) => name === current)?.button.focus();
  }

  studio.on("file", () => {
    const { error, problems, run } = studio;
    show(
      count,
      problems.length > 0 &&
        h("span", { class: `chip ${error ? "error" : "warn"}` }, error ? "error" : `${problems.length} to check`),
    );
    if (!run) {
      open("Tune");
    }
  });
  open(current);
  const update = () => [recording, current === "Tune" ? tuning : inspecting].forEach((panel) => panel.update());
  return { element, editor, open, update };
}
