// The forms: a profile to choose, its fields, and how fast it notices.
import type { SenseSpec } from "wary";
import { type Child, h, messageOf, showOptions, table, valueOf } from "../dom.ts";
import { profileNames } from "../project/problems.ts";
import { stageIcon, STAGES } from "../stages.ts";
import type { Studio } from "../studio.ts";
import { FormChanges } from "./form-changes.ts";
import { type Folds, Form } from "./form.ts";

const TIMINGS = "timings";
const ONLY_RECORDED = "The game's profiles are in the recording. Copy them into this file to tune them.";
const NO_PROFILE =
  "This file has no profile to tune. To start one, give an actor `profile: stealth_guard` in the YAML.";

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

const isTextBox = (target: unknown): target is HTMLInputElement =>
  target instanceof HTMLInputElement && target.type === "text";

const hasOpenMenu = (form: Element) => CSS.supports("selector(:open)") && form.querySelector("select:open") !== null;

/** Moves the focus to the control that has taken the place of this one. */
function refocus(old: Element | null): void {
  const again = old?.id ? document.getElementById(old.id) : null;
  again?.focus({ preventScroll: true });
  if (isTextBox(again) && isTextBox(old)) {
    const isUntouched = again.value === old.value && old.value === old.defaultValue;
    again.setSelectionRange(isUntouched ? old.selectionStart : 0, isUntouched ? old.selectionEnd : again.value.length);
  }
}

export function tuner(studio: Studio) {
  const presets = studio.wary.presets().assets();
  const folds: Folds = new Map();
  const body = h("div", { class: "form" });
  let [profile, observer] = ["", ""];
  let [isStale, isPressed, isTyping] = [true, false, false];
  const redraw = () => (isStale = true);
  const changes = new FormChanges(studio, redraw);
  const choose = (name: string) => {
    profile = name;
    isTyping = false;
    changes.forgetRefusal();
  };
  const chooser = h("select", { id: "profile", onchange: (event: Event) => choose(valueOf(event)) });
  const status = h("p", { class: "refusal", hidden: true });
  const presetMenu: HTMLSelectElement = h(
    "select",
    {
      "aria-label": "Replace the profile with a preset",
      onchange: () => changes.set({ profile, path: [], value: { extends: presetMenu.value } }),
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
    status,
    body,
  );
  studio.on("file", redraw);
  element.addEventListener("pointerdown", ({ target }) => (isPressed = !(target as Element).closest("select")));
  ["pointerup", "pointercancel"].forEach((type) => addEventListener(type, () => setTimeout(() => (isPressed = false))));
  body.addEventListener("input", ({ target }) => (isTyping = isTextBox(target)));
  ["change", "focusout"].forEach((type) => body.addEventListener(type, () => (isTyping = false)));
  body.addEventListener("keydown", (event) => {
    if (isTextBox(event.target) && ["Enter", "Escape"].includes(event.key)) {
      isTyping = false;
    }
    if (isTextBox(event.target) && event.key === "Escape") {
      event.target.value = event.target.dataset.value ?? "";
      changes.forgetRefusal();
    }
  });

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
      new Form(studio, profile, presets, folds, changes).render(),
    ];
  }

  function update(): void {
    if (studio.observer && studio.observer.name !== observer) {
      observer = studio.observer.name;
      const own = studio.observer.actor.state().profile?.name ?? profile;
      if (own !== profile) {
        choose(own);
      }
    }
    // A control that is being dragged, clicked, typed in or chosen from must not be replaced.
    if (!isStale || isPressed || isTyping || changes.isWaiting || hasOpenMenu(body)) {
      return;
    }
    const names = profileNames(studio.file);
    const focused = body.contains(document.activeElement) ? document.activeElement : null;
    const { scrollTop } = element;
    profile = names.includes(profile) ? profile : (names[0] ?? "");
    showOptions(chooser, names, profile);
    presetMenu.value = "";
    body.inert = studio.error !== undefined;
    chooser.disabled = names.length === 0;
    presetMenu.disabled = body.inert || chooser.disabled;
    const obstacle = body.inert
      ? "The forms wait until the error in the YAML is mended."
      : changes.refusalAt("")?.message;
    status.textContent = obstacle ?? "";
    status.hidden = !obstacle;
    body.replaceChildren(
      h(
        "div",
        {},
        profile
          ? content()
          : h("p", { class: "note" }, !body.inert && (studio.run?.isRecording ? ONLY_RECORDED : NO_PROFILE)),
      ),
    );
    element.scrollTop = scrollTop;
    refocus(focused);
    isStale = false;
  }

  studio.on("project", () => {
    observer = "";
    choose("");
  });
  return { element, update };
}
