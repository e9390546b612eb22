// Builds a scenario's world, and steps it.
#ifndef WY_SCENARIO_PLAY_SCENARIO_H
#define WY_SCENARIO_PLAY_SCENARIO_H

#include "scenario/player.h"

// Gives a new player its file's scenario, at time 0.
bool wy_build_scenario(wary_player *player, ErrorReport *report, bool with_profiles);
// True if time advanced, which it may have done in spite of a failure.
bool wy_step_scenario(wary_player *player, ErrorReport *report);

#endif
