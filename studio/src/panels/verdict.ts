// What can be said of a run beside `wary run` and `wary test`: its expectations and its hash.
import { type Child, h } from "../dom.ts";
import type { Run } from "../play/run.ts";
import type { Session } from "../play/session.ts";

const hashOf = (run: Run, title: string) => h("code", { title }, run.hash());

function expectations(session: Session, run: Run): Child {
  const all = run.player.expectations();
  const missed = all.filter(({ outcome }) => outcome !== "held");
  const title = missed
    .map(
      ({ line, subject, expected, actual }) =>
        `Line ${session.lineNow(line)}: ${subject}: expected ${expected}, got ${actual}`,
    )
    .join("\n");
  const text = `${all.length - missed.length} of ${all.length} expectations held`;
  return all.length > 0 && h("span", { class: missed.length > 0 ? "bad" : "good", title }, text);
}

/** Why the command would not play this file to its end. */
function flaw(session: Session, run: Run): Child {
  const failed = [...run.mishaps.values()].flatMap((mishap) => ("entry" in mishap ? [mishap.entry] : []));
  const title = failed.map(({ line, message }) => `Line ${session.lineNow(line)}: ${message}`).join("\n");
  return failed.length > 0
    ? h("span", { class: "bad", title }, `The script failed at line ${session.lineNow(failed[0].line)}`)
    : session.isPartial &&
        h(
          "span",
          { class: "bad", title: "Tune lists them. Until they are mended, wary run refuses the file." },
          "Some lines were left out",
        );
}

export function verdict(session: Session, run: Run): Child {
  const { playing, goal } = session.playback;
  const isAtRest = !playing && goal === null;
  const fault = flaw(session, run);
  const flags = session.usesOccluders ? " --occluders" : "";
  if (run.step === run.length && run.isAsWritten && !fault) {
    const { hashCaveat: title } = session;
    const hash = title
      ? h("span", { title }, "No hash to compare for FBX")
      : hashOf(run, `The state's hash, as wary run${flags} prints it`);
    return [expectations(session, run), hash];
  }
  if (run.isRecording && isAtRest && !fault) {
    // The command goes by the clock, so it cannot stop at a time that has come before.
    const time = Math.floor(run.time * 1e6) / 1e6;
    const canStop = run.step > 0 && run.stepAt(time) === run.step;
    return canStop && h("span", {}, "Hash ", hashOf(run, `As wary run${flags} --to ${time} prints it`));
  }
  const endsSavedRun = isAtRest && !run.isRecording && run.step > 0 && run.step === run.played;
  const isChanged = !run.isAsWritten && run.step >= run.length && isAtRest;
  return [
    fault || (isChanged && h("span", {}, "Restart to run the file as written")),
    endsSavedRun &&
      h("span", {}, "Run's hash ", hashOf(run, "The hash that wary run prints for what Save run downloads")),
  ];
}
