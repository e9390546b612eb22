// Runs the script. A heap holds only each entry's next time, so a repeating entry takes no more room than any other.
#ifndef WY_SCENARIO_PLAY_SCRIPT_H
#define WY_SCENARIO_PLAY_SCRIPT_H

#include "scenario/player.h"

// Finds when each entry next acts, from the player's step on.
void wy_schedule_script(wary_player *player);
// The step before which this entry next acts, likewise; WARY_UNLIMITED if it does not.
double wy_next_step_of(const wary_player *player, const ScriptEntry *entry);
bool wy_run_script(wary_player *player, ErrorReport *report);

#endif
