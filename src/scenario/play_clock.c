#include "scenario/play_clock.h"

enum { USUAL_RATE = 60, MAX_DECIMALS = 15 };

static bool has_even_steps(const wary_replay_progress *progress) {
    return progress->dt >= 1e-6 && progress->dt <= 1e6;
}

// 1 / (1 / 49.0) is not 49, so this looks for the number with fewest decimals that gives the same step.
static double rate_of_step(double dt) {
    double scale = 1;
    for (int decimals = 0; decimals <= MAX_DECIMALS; decimals++) {
        double rate = floor(scale / dt + 0.5) / scale;
        if (rate > 0 && 1 / rate == dt) {
            return rate;
        }
        scale *= 10;
    }
    return 1 / dt;
}

double wy_recorded_rate(const wary_replay_progress *progress) {
    if (has_even_steps(progress)) {
        return rate_of_step(progress->dt);
    }
    double seconds = progress->end_time - progress->start_time;
    return seconds > 0 ? fmin(fmax(progress->steps / seconds, 1e-6), 1e6) : USUAL_RATE;
}

// The world's clock is a sum of steps, which may differ from step / rate in its last bit, and so print differently.
void wy_follow_game_clock(wary_player *player) {
    Playback *playback = player->playback;
    double rate = player->def.rate;
    double ticks = playback->progress.time * rate;
    double whole = floor(ticks + 0.5);
    bool is_even = has_even_steps(&playback->progress);
    bool is_whole = is_even && fabs(ticks - whole) <= WY_STEP_SLACK;
    double before = playback->ticks;
    playback->ticks = is_whole ? whole : ticks;
    playback->previous_ticks = is_even ? playback->ticks - 1 : before;
    playback->time = is_whole ? whole / rate : playback->progress.time;
}

double wy_step_at(const wary_player *player, double time) {
    return player->playback ? wary_replay_step_at(player->playback->replay, time - WY_STEP_SLACK / player->def.rate)
                            : wy_steps_until(time, player->def.rate);
}

bool wy_is_sample_due(const wary_player *player) {
    double period = player->def.sample * player->def.rate;
    double end = player->playback ? player->playback->ticks : player->step;
    double start = player->playback ? player->playback->previous_ticks : end - 1;
    return period > 0 &&
           (period <= end - start || floor((end + WY_STEP_SLACK) / period) > floor((start + WY_STEP_SLACK) / period));
}
