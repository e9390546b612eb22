import { h, iconButton } from "../dom.ts";

type Keys = [keys: string, what: string][];

const GROUPS: Record<string, Keys> = {
  "The thief": [
    ["W A S D", "Walk; so do the arrows"],
    ["Shift", "Run, which is loud"],
    ["C", "Crouch: low, slow and silent"],
    ["F", "Throw a stone at the pointer"],
    ["E", "Use a door, lamp or ladder"],
  ],
  Building: [
    ["B", "Build, or stop building"],
    ["1 2 3", "Move, guard, patrol"],
    ["4 5 6", "Lamp, box, thief"],
    ["Delete", "Delete what is selected"],
    ["Esc", "Drop the drag, or the tool"],
  ],
  Time: [
    ["Space", "Play or pause"],
    [", .", "One step back or forward"],
    ["R", "Restart, by the script"],
    ["Enter", "Once caught, go back 5 s"],
  ],
  "The view": [
    ["V", "From above, or in 3D"],
    ["M", "Danger map"],
    ["- + 0", "Zoom out, in, or to fit"],
    ["[ ]", "Previous or next observer"],
  ],
  "The project": [
    ["I T", "Inspect, or tune"],
    ["Ctrl O", "Open files"],
    ["Ctrl S", "Save"],
  ],
  Changes: [
    ["Ctrl Z", "Undo, whatever it was"],
    ["Ctrl Y", "Redo"],
    ["Esc Tab", "Leave the YAML"],
  ],
};

export const keyCaps = (keys: string) =>
  h(
    "span",
    { class: "keys" },
    keys.split(" ").map((key) => h("kbd", {}, key)),
  );

export function helpDialog(): HTMLDialogElement {
  const group = ([title, keys]: [string, Keys]) =>
    h(
      "section",
      {},
      h("h3", {}, title),
      h(
        "dl",
        {},
        keys.map(([caps, what]) => [h("dt", {}, keyCaps(caps)), h("dd", {}, what)]),
      ),
    );
  const dialog: HTMLDialogElement = h(
    "dialog",
    { class: "help", "aria-labelledby": "help-title", closedby: "any" },
    h(
      "header",
      {},
      h("h2", { id: "help-title" }, "Controls"),
      iconButton("close", "Close", () => dialog.close()),
    ),
    h("div", { class: "columns" }, Object.entries(GROUPS).map(group)),
    h(
      "p",
      {},
      "Click a guard to inspect it. Drag to move the view and scroll to zoom; the right button always pans. The darker the floor, the harder the thief is to see. Drop a scenario, level, recording, folder or zip anywhere to open it.",
    ),
  );
  return dialog;
}
