// Saving and loading the player, and the keyframes that it keeps as it plays.
//
// A save starts with a header of little-endian 64-bit words: a fingerprint of the scenario and rate, the step, each
// ActorState, each ShapeMove, each Reactor, and a checksum of all those. The world's own save follows.
#ifndef WY_SCENARIO_PLAY_SAVES_H
#define WY_SCENARIO_PLAY_SAVES_H

#include "scenario/player.h"

// Saves a keyframe if one is due.
bool wy_keep_keyframe(wary_player *player, ErrorReport *report);
void wy_drop_keyframes(wary_player *player, uint32_t from_step);
// Loads a keyframe from before `step`, so that playing on to that step gives its events again. At 0, loads the first.
bool wy_rewind_player(wary_player *player, ErrorReport *report, uint32_t step);

#endif
