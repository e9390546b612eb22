// Runs the script. A heap holds only each entry's next time, so a repeating entry takes no more room than any other.
#ifndef WY_SCENARIO_PLAY_SCRIPT_H
#define WY_SCENARIO_PLAY_SCRIPT_H

#include "scenario/player.h"

// Finds when each entry next acts, from the player's step on.
void wy_schedule_script(wary_player *player);
bool wy_run_script(wary_player *player, ErrorReport *report);

#endif
