// Moves a run through time as the transport and the keys ask, a frame's worth at a time.
import { EarlierRuns } from "./earlier-runs.ts";
import type { Member } from "./roster.ts";
import type { Catch, Run } from "./run.ts";
import { Thief } from "./thief.ts";

const MILLISECONDS_A_FRAME = 25;
/** Past the script's end, one who has been handed back gets this long to walk to his place. */
const SECONDS_TO_RETURN = 30;

export class Playback {
  playing = true;
  /** Whether the keys have the intruder, once any moves that lie ahead have been replayed. */
  byHand = false;
  speed = 1;
  /** The name of whoever can be played by hand, and whose danger is mapped. */
  intruder: string | null = null;
  /** The step that is being sought. */
  goal: number | null = null;
  readonly thief = new Thief();
  readonly earlier = new EarlierRuns();
  /** Who gets the intruder at the next step, in place of the moves that lie ahead. */
  #claim: "hand" | "script" | null = null;
  #owed = 0;
  #stepsOnce = false;
  #stoppedItself = false;

  intruderIn(run: Run): Member | undefined {
    return run.roster.find(this.intruder);
  }

  /** Whether moves that were played by hand lie ahead. */
  isReplaying(run: Run): boolean {
    return this.#claim === null && (this.goal ?? run.step) < run.moves.length;
  }

  /** The catch that play has stopped at. */
  caughtIn(run: Run): Catch | undefined {
    return this.playing || this.goal !== null ? undefined : run.catches.find(({ step }) => step === run.step);
  }

  /** Back to the script. A pause that was asked for holds; a stop at the end, or at a catch, does not. */
  reset(): void {
    this.playing ||= this.#stoppedItself;
    this.#stoppedItself = false;
    this.byHand = false;
    this.goal = null;
    this.#dropClaim();
  }

  seek(run: Run, step: number): void {
    this.playing = this.#stoppedItself = false;
    this.goal = Math.max(0, Math.min(run.span, Math.round(step)));
    this.#dropClaim();
  }

  toggle(run: Run): void {
    this.playing = !this.playing;
    this.goal = this.playing && this.goal === null && this.#isOver(run) ? 0 : this.goal;
  }

  stepForward(run: Run): void {
    const step = this.goal ?? run.step;
    this.playing = false;
    if (step < run.played && this.#claim === null) {
      this.goal = step + 1;
    } else {
      this.#stepsOnce = true;
    }
  }

  /** False if there is nobody to play. */
  takeOver(run: Run): boolean {
    const canPlay = !run.isRecording && this.intruderIn(run) !== undefined;
    if (canPlay) {
      this.byHand = this.playing = true;
      this.#claim = "hand";
    }
    return canPlay;
  }

  handBack(): void {
    this.byHand = false;
    this.#claim = "script";
    this.thief.forgetKeys();
  }

  advance(run: Run, seconds: number): void {
    const deadline = performance.now() + MILLISECONDS_A_FRAME;
    if (this.goal !== null) {
      this.goal = run.seek(this.goal, deadline + MILLISECONDS_A_FRAME) ? null : this.goal;
      return;
    }
    const steps = Math.min(seconds, 0.25) * this.speed * run.rate;
    this.#owed = this.playing ? this.#owed + steps : Number(this.#stepsOnce);
    this.#stepsOnce = false;
    this.#stoppedItself &&= !this.playing;
    for (let cost; this.#owed >= (cost = this.#costOfStep(run)) && performance.now() < deadline; this.#owed -= cost) {
      this.#settleClaim(run);
      const isOver = this.#isOver(run);
      if (!isOver) {
        this.#step(run);
      }
      if (isOver || run.catches.some(({ step }) => step === run.step)) {
        this.#stoppedItself = this.playing;
        this.playing = false;
        this.#owed = 0;
        return;
      }
    }
    // A machine that cannot keep up plays slower, rather than falling ever further behind.
    this.#owed %= Math.max(1, this.#costOfStep(run));
  }

  /** In mean steps. A game's long frame takes long here too, and its pauses and rollbacks take no time. */
  #costOfStep(run: Run): number {
    const isPaced = run.isRecording && this.playing && run.step < run.length;
    return isPaced ? Math.min(Math.max(0, run.timeAt(run.step + 1) - run.time), 1) * run.rate : 1;
  }

  #step(run: Run): void {
    const intruder = this.byHand && run.step >= run.moves.length ? this.intruderIn(run) : undefined;
    if (intruder) {
      run.play(this.thief.move(run, intruder));
    } else {
      this.byHand &&= run.step < run.moves.length;
      run.advance();
    }
  }

  #settleClaim(run: Run): void {
    if (this.#claim !== null && run.step < run.moves.length) {
      this.earlier.keep(run);
      run.dropMovesAhead();
    }
    this.#claim = null;
  }

  #dropClaim(): void {
    this.#claim = null;
    this.thief.forgetKeys();
  }

  #isOver(run: Run): boolean {
    const isReturning =
      run.playthrough?.puppet.taken.size && run.step < run.moves.length + SECONDS_TO_RETURN * run.rate;
    return !this.byHand && !isReturning && run.step >= Math.max(run.length, run.moves.length);
  }
}
