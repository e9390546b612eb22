// Playing a recording with a file's profiles in place of the game's.
#ifndef WY_SCENARIO_PLAYBACK_TUNING_H
#define WY_SCENARIO_PLAYBACK_TUNING_H

#include "scenario/player.h"

// NULL if the file and its includes write none.
const Asset *wy_first_written_profile(const wary_file *file);
// Retunes from the present step with the report's file. It is an error if that could change nothing.
bool wy_retune_playback(wary_player *player, ErrorReport *report);

#endif
