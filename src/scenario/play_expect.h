// Checks expectations as the scenario plays, and describes their results.
#ifndef WY_SCENARIO_PLAY_EXPECT_H
#define WY_SCENARIO_PLAY_EXPECT_H

#include "scenario/player.h"

bool wy_prepare_expectations(wary_player *player, ErrorReport *report);
// Call it after each step.
bool wy_check_expectations(wary_player *player, ErrorReport *report);

#endif
