// The inspector's two menus: who is asked, and about whom.
import type { Actor } from "wary";
import { h, options, show, valueOf } from "../../dom.ts";
import { concernOf, prospectsOf } from "../../history/concern.ts";
import { nameOf } from "../../history/names.ts";
import type { Member, Roster } from "../../play/roster.ts";
import type { Run } from "../../play/run.ts";

const AUTOMATIC = "";

export function observerMenu(select: (name: string) => void) {
  let [listed, latest]: (Roster | undefined)[] = [];
  let latestRun: Run | null = null;
  let selected: string | null = null;
  const element = h("select", {
    "aria-label": "Observer",
    onchange: (event: Event) => select(valueOf(event)),
    onfocus: () => list(),
  });

  function list(): void {
    if (listed !== latest) {
      listed = latest;
      show(element, options(latest?.observers.map(({ name }) => name) ?? []));
    }
    element.value = selected ?? "";
  }

  function update(run: Run | null, observer: Member | undefined): void {
    const isNew = (observer?.name ?? null) !== selected;
    [latest, selected] = [run?.roster, observer?.name ?? null];
    // A crowd's list is long, so as its members come and go it is made again only when it is needed.
    if (isNew || (listed !== latest && !(latest?.isCrowd && run === latestRun))) {
      list();
    }
    latestRun = run;
  }

  return { element, update };
}

export function targetMenu(changed: () => void) {
  let wanted = AUTOMATIC;
  /** The automatic target, which is kept through close calls for as long as time runs on for the same observer. */
  let last: { observer: Actor; step: number; concern: Actor | undefined } | undefined;
  let isFrozen = false;
  const automatic = h("option", { value: AUTOMATIC });
  const thaw = () => {
    isFrozen = false;
    changed();
  };
  const element = h(
    "select",
    {
      "aria-label": "Target",
      onchange: (event: Event) => {
        wanted = valueOf(event);
        thaw();
      },
      // The list is in order of distance, and must not shuffle under the pointer.
      onpointerdown: () => (isFrozen = true),
      onkeydown: () => (isFrozen = true),
      onblur: thaw,
    },
    automatic,
  );

  /** Gives the target. */
  function update(run: Run, observer: Member, played: string | null): Actor | undefined {
    const prospects = prospectsOf(run, observer, played);
    const runsOn = last?.observer === observer.actor && run.step >= last.step && run.step - last.step <= 2 * run.rate;
    const concern = concernOf(prospects, played, runsOn ? last?.concern : undefined);
    last = { observer: observer.actor, step: run.step, concern };

    const name = (actor: Actor) => nameOf(run, actor, observer.actor);
    const named = run.roster.find(wanted)?.actor;
    const all = [...prospects.known, ...prospects.near].map(({ actor }) => actor);
    const targets = [...new Set(named && named !== observer.actor ? [...all, named] : all)];
    const picked = targets.find((actor) => name(actor) === wanted);
    show(automatic, concern ? `${name(concern)} (auto)` : "nobody");
    if (!isFrozen) {
      show(element, automatic, options(targets.map(name)));
      element.value = picked ? wanted : AUTOMATIC;
    }
    return picked ?? concern;
  }

  return { element, update };
}
