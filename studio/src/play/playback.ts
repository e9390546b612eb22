// Moves a run through time as the transport and the keys ask, a frame's worth at a time.
import type { Vector3 } from "three";
import type { Member } from "./roster.ts";
import type { Run } from "./run.ts";
import { Thief } from "./thief.ts";

const MILLISECONDS_A_FRAME = 25;

export class Playback {
  playing = true;
  byHand = false;
  speed = 1;
  /** The name of whoever can be played by hand, and whose danger is mapped. */
  intruder: string | null = null;
  leavesScent = false;
  /** The step that is being sought. */
  goal: number | null = null;
  readonly thief = new Thief();
  #owed = 0;

  intruderIn(run: Run): Member | undefined {
    return run.roster.find(this.intruder);
  }

  seek(run: Run, step: number): void {
    this.playing = false;
    this.goal = Math.max(0, Math.min(run.span, Math.round(step)));
  }

  toggle(run: Run): void {
    this.playing = !this.playing;
    this.goal = this.playing && !this.byHand && run.step >= run.length ? 0 : this.goal;
  }

  stepForward(run: Run): void {
    this.playing = false;
    if (run.step < run.history.frontier) {
      this.goal = run.step + 1;
    } else {
      this.#owed = 1;
    }
  }

  takeOver(run: Run): void {
    if (this.intruderIn(run) && !run.isRecording) {
      this.byHand = this.playing = true;
    }
  }

  throwStone(run: Run, place: Vector3 | null): void {
    const intruder = this.intruderIn(run);
    if (intruder && !run.isRecording) {
      this.takeOver(run);
      this.thief.throwStone(run, intruder, place);
    }
  }

  advance(run: Run, seconds: number): void {
    const deadline = performance.now() + MILLISECONDS_A_FRAME;
    if (this.goal !== null) {
      this.goal = run.seek(this.goal, deadline + MILLISECONDS_A_FRAME) ? null : this.goal;
      return;
    }
    this.#owed += this.playing ? Math.min(seconds, 0.25) * this.speed * run.rate : 0;
    for (; this.#owed >= 1 && performance.now() < deadline; this.#owed--) {
      if (!this.byHand && run.step >= run.length) {
        this.playing = false;
        break;
      }
      const intruder = this.byHand ? this.intruderIn(run) : undefined;
      run.play(intruder && this.thief.move(run, intruder, this.leavesScent));
    }
    // A machine that cannot keep up plays slower, rather than falling ever further behind.
    this.#owed %= 1;
  }
}
