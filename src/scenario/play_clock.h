// Times and steps. A scenario's clock is its step over its rate; a recording's is the game's, which may start anywhere,
// move unevenly and go back.
#ifndef WY_SCENARIO_PLAY_CLOCK_H
#define WY_SCENARIO_PLAY_CLOCK_H

#include "scenario/player.h"

// The rate that the game asked for if its steps are even, or else their mean.
double wy_recorded_rate(const wary_replay_progress *progress);
// Sets the clock of a recording's player from its `progress`.
void wy_follow_game_clock(wary_player *player);

// The first step that ends at or after `time`.
double wy_step_at(const wary_player *player, double time);
// A sample is due after the first step that ends at or after a multiple of the period.
bool wy_is_sample_due(const wary_player *player);

#endif
