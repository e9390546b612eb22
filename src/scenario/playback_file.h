// The player of a scenario that has a `recording`.
#ifndef WY_SCENARIO_PLAYBACK_FILE_H
#define WY_SCENARIO_PLAYBACK_FILE_H

#include "scenario/player.h"

// Gives a new player the recording that its file names at `path`, with the file's profiles and expectations.
bool wy_open_recorded_scenario(wary_player *player, ErrorReport *report, const Node *path);

#endif
