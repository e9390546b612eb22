import { h, iconButton } from "../dom.ts";

type Keys = [keys: string, what: string][];

const GROUPS: Record<string, Keys> = {
  "The thief": [
    ["W A S D", "Walk; so do the arrows"],
    ["Shift", "Run, which is loud"],
    ["C", "Crouch: low, slow and silent"],
    ["F", "Throw a stone at the pointer"],
  ],
  Time: [
    ["Space", "Play or pause"],
    [", .", "One step back or forward"],
    ["R", "Restart"],
  ],
  "The view": [
    ["V", "From above, or in 3D"],
    ["M", "Danger map"],
    ["- + 0", "Zoom out, in, or to fit"],
    ["[ ]", "Previous or next observer"],
  ],
  "The file": [
    ["I T", "Inspect, or tune"],
    ["Ctrl O", "Open a scenario or a level"],
    ["Ctrl S", "Save"],
    ["Ctrl Z", "Undo, in the forms too"],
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
      "Click a guard to inspect it. Drag to move the view and scroll to zoom; in 3D, the right button pans. The darker the floor, the harder the thief is to see. Drop a scenario or a level anywhere to open it.",
    ),
  );
  return dialog;
}
