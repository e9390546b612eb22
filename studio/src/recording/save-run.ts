// Makes a recording of a run. It is played once more from the start, so that no scrubbing gets into it.
import { Playthrough } from "../play/playthrough.ts";
import type { Run } from "../play/run.ts";

const MILLISECONDS_AT_A_TIME = 40;

export interface RecordedRun {
  parts: Uint8Array<ArrayBuffer>[];
  seconds: number;
  /** What `wary run` prints at its end. */
  hash: string;
}

/** Throws if the run's file is disposed of meanwhile. */
export async function recordRun(run: Run): Promise<RecordedRun> {
  const [moves, retunes, steps] = [run.moves.slice(), run.retunes.slice(), run.played];
  const parts: RecordedRun["parts"] = [];
  const player = run.openPlayer();
  try {
    const playthrough = new Playthrough(run.file, player);
    player.startRecording({ write: (bytes) => parts.push(bytes) });
    while (playthrough.step < steps) {
      const deadline = performance.now() + MILLISECONDS_AT_A_TIME;
      while (playthrough.step < steps && performance.now() < deadline) {
        playthrough.catchUp(retunes);
        playthrough.advance(moves[playthrough.step]);
      }
      await new Promise((resolve) => setTimeout(resolve));
    }
    player.world.stopRecording();
    return { parts, seconds: player.progress.time, hash: player.world.hash() };
  } finally {
    player.dispose();
  }
}
