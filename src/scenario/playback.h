// A player's replay: making it, and keeping the player in step with it.
#ifndef WY_SCENARIO_PLAYBACK_H
#define WY_SCENARIO_PLAYBACK_H

#include "scenario/player.h"

// Gives a new player its replay, world, rate and names. `path`, which may be NULL, is where its file names the
// recording.
bool wy_open_playback(wary_player *player, ErrorReport *report, const Node *path, const void *bytes, uint64_t length);
// Frees all but the replay, which goes first.
void wy_free_playback(wary_player *player);

// Call it with the status of whatever moved the replay. It reports a failure, and brings the player to the same place.
bool wy_follow_replay(wary_player *player, ErrorReport *report, wary_status status);
bool wy_step_replay(wary_player *player, ErrorReport *report);
// Goes to the end of a step, without its JSON lines.
bool wy_seek_replay(wary_player *player, ErrorReport *report, uint32_t step);

#endif
