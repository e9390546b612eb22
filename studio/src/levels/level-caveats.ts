// Where the studio cannot promise the wary command's hash.

/** Why a scenario with this level may end on another hash in `wary run`, if it may. */
export function hashCaveat(levelFileName: string): string | undefined {
  return /\.fbx$/i.test(levelFileName)
    ? "The studio and wary run read FBX with different libraries, so their hashes and results can differ. " +
        "Export the level as glTF for the same hash."
    : undefined;
}
