// The forms: a profile to choose, its fields, and how fast it notices.
import type { SenseSpec } from "wary";
import { type Child, h, messageOf, showOptions, table, valueOf } from "../dom.ts";
import { profileNames } from "../project/problems.ts";
import { tune } from "../project/tuning.ts";
import { stageIcon, STAGES } from "../stages.ts";
import type { Studio } from "../studio.ts";
import { type Folds, Form } from "./form.ts";

const TIMINGS = "timings";

/** The speeds to time, in metres a second, where a motion curve tells them apart. */
const GAITS = { "keeping still": 0, walking: 1.5 };

function timings(studio: Studio, profile: string): Child {
  const senses = Object.values(studio.file?.spec("profile", profile).senses ?? {}) as SenseSpec[];
  return senses.some((sense) => sense.motion_curve)
    ? Object.entries(GAITS).map(([gait, speed]) => timingTable(studio, profile, `ahead, ${gait}`, speed))
    : timingTable(studio, profile, "straight ahead", 0);
}

function timingTable(studio: Studio, profile: string, title: string, speed: number): Child {
  try {
    const stages = STAGES.slice(1);
    const rows = (studio.file?.timings(profile, { speed }) ?? []).map(({ distance, light, seconds }) => [
      `${distance} m, ${light === 1 ? "lit" : "half lit"}`,
      ...stages.map((stage) => (seconds[stage] === Infinity ? "never" : `${seconds[stage].toFixed(1)} s`)),
    ]);
    const head = [
      title,
      ...stages.map((stage) => h("span", { title: stage, role: "img", "aria-label": stage }, stageIcon(stage))),
    ];
    return rows.length > 0
      ? table(head, rows, { class: "ranking" })
      : h("p", { class: "note" }, "No sight or proximity sense raises its meter.");
  } catch (error) {
    return h("p", { class: "note" }, messageOf(error));
  }
}

export function tuner(studio: Studio) {
  const presets = studio.wary.presets().assets();
  const folds: Folds = new Map();
  const body = h("div", { class: "form" });
  let [profile, observer] = ["", ""];
  let [isStale, isPressed] = [true, false];
  const redraw = () => (isStale = true);
  const chooser = h("select", { id: "profile", onchange: (event: Event) => ((profile = valueOf(event)), redraw()) });
  const presetMenu: HTMLSelectElement = h(
    "select",
    {
      "aria-label": "Replace the profile with a preset",
      onchange: () => tune(studio, profile, [], { extends: presetMenu.value }),
    },
    h("option", { value: "", disabled: true }, "Presets…"),
    presets
      .filter(({ kind }) => kind === "profile")
      .map(({ name, description }) => h("option", { title: description }, name)),
  );
  const element = h(
    "div",
    { class: "tuner scroll" },
    h("div", { class: "pair" }, h("label", { for: "profile" }, "Profile"), chooser, presetMenu),
    body,
  );
  studio.on("file", redraw);
  element.addEventListener("pointerdown", ({ target }) => (isPressed = !(target as Element).closest("select")));
  ["pointerup", "pointercancel"].forEach((type) => addEventListener(type, () => setTimeout(() => (isPressed = false))));

  function content(): Child {
    const description = studio.file
      ?.assets()
      .find(({ kind, name }) => kind === "profile" && name === profile)?.description;
    const isOpen = folds.get(TIMINGS) ?? false;
    const ontoggle = ({ target }: Event) =>
      (target as HTMLDetailsElement).open !== isOpen && (folds.set(TIMINGS, !isOpen), redraw());
    return [
      description && h("p", { class: "note" }, description),
      h(
        "details",
        { class: "asset", open: isOpen, ontoggle },
        h("summary", { id: TIMINGS }, h("b", {}, "Time to notice")),
        isOpen && h("div", { class: "fields" }, timings(studio, profile)),
      ),
      new Form(studio, profile, presets, folds, redraw).render(),
    ];
  }

  function update(): void {
    if (studio.observer && studio.observer.name !== observer) {
      observer = studio.observer.name;
      profile = studio.observer.actor.state().profile?.name ?? profile;
      redraw();
    }
    // A control that is being dragged or clicked must not be replaced under the pointer.
    if (!isStale || isPressed) {
      return;
    }
    const names = profileNames(studio.file);
    const focused = body.contains(document.activeElement) ? document.activeElement?.id : undefined;
    const { scrollTop } = element;
    profile = names.includes(profile) ? profile : (names[0] ?? "");
    showOptions(chooser, names, profile);
    presetMenu.value = "";
    body.inert = presetMenu.disabled = studio.error !== undefined;
    body.replaceChildren(
      h("div", {}, profile ? content() : h("p", { class: "note" }, "There is no profile to tune yet.")),
    );
    element.scrollTop = scrollTop;
    const again = focused ? document.getElementById(focused) : null;
    again?.focus({ preventScroll: true });
    if (again instanceof HTMLInputElement && again.type === "text") {
      again.select();
    }
    isStale = false;
  }

  studio.on("project", () => (observer = ""));
  return { element, update };
}
