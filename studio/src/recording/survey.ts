// What only playing all of a recording shows: its profiles, whether it diverges, and what other tuning changes.
import type { Change, Player, ProfileSpec, ReplayProgress, Wary } from "wary";

export interface SurveyRequest {
  recording: Uint8Array;
  /** Profiles in place of the game's, as a file's text. */
  tuning: string | null;
  useOccluders: boolean;
}

export interface Survey {
  /** Each named profile, as the game first had it. */
  profiles: [name: string, spec: ProfileSpec][];
  /** At the end of the game as it was. */
  game: ReplayProgress | null;
  /** Whether the game answered rays itself, and gave wary a level too. */
  canUseOccluders: boolean;
  /** As far as the comparison could go. */
  tuned: ReplayProgress | null;
  changes: Change[];
}

function playThrough(player: Player): Omit<Survey, "tuned" | "changes"> {
  const { world } = player;
  const profiles = new Map<string, ProfileSpec>();
  let canUseOccluders = false;
  for (;;) {
    const fresh = world.profiles().filter(({ name }) => name && !profiles.has(name));
    fresh.forEach((profile) => profiles.set(profile.name, profile.spec()));
    canUseOccluders ||= !!player.replayProgress?.hasHostRays && world.occluders().length > 0;
    if (player.progress.finished) {
      return { profiles: [...profiles], game: player.replayProgress, canUseOccluders };
    }
    player.step();
  }
}

export function survey(wary: Wary, { recording, tuning, useOccluders }: SurveyRequest): Survey {
  const game = wary.playRecording(recording, { useOccluders });
  const tuned = tuning === null ? null : wary.playRecording(recording, { useOccluders });
  try {
    const found = playThrough(game);
    game.seekStep(0);
    tuned?.retune(tuning);
    return { ...found, changes: tuned ? game.compare(tuned) : [], tuned: tuned?.replayProgress ?? null };
  } finally {
    game.dispose();
    tuned?.dispose();
  }
}
