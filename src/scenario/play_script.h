// The script. Each entry has one cue at a time, in a heap, so a repeating entry takes no more room than any other.
#ifndef WY_SCENARIO_PLAY_SCRIPT_H
#define WY_SCENARIO_PLAY_SCRIPT_H

#include "scenario/player.h"

// Finds what each entry does next, from the player's step on.
void wy_cue_script(wary_player *player);
bool wy_run_script(wary_player *player, Report *report);

#endif
