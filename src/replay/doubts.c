// What a question that the game never answered puts in doubt.
//
// Searches and places follow from choices of target, and those from meters; nothing goes the other way. So a replay
// with other tuning is as certain of its meters as the game was, until a sense or a shout lacks an answer.
#include "replay/replayer.h"

// Counts it. False if it can move no meter.
static bool count_miss(wary_replay *replay, bool is_for_choices) {
    wary_replay_progress *progress = &replay->progress;
    bool is_for_plans = replay->world->stepper.part == PART_OF_PLANS;
    replay->world->unanswered++;
    progress->unanswered += replay->is_playing;
    progress->unanswered_choices += replay->is_playing && is_for_choices && !is_for_plans;
    return replay->is_playing && !is_for_choices && !is_for_plans;
}

// Meters are in doubt from `time`. Returns where to write the question, which is nowhere unless it is the earliest.
static Text doubt_from(wary_replay *replay, double time) {
    if (replay->progress.unanswered_step || time >= replay->doubt_time) {
        return wy_text(NULL, 0);
    }
    replay->doubt_time = time;
    return wy_text(replay->doubt, sizeof replay->doubt);
}

void wy_miss_choice(wary_replay *replay) {
    count_miss(replay, true);
}

void wy_miss_ray(wary_replay *replay, const wary_ray *ray) {
    static const char *const PURPOSES[] = {"sight", "sound", "proximity", "selector's", "touch or scent", "light"};
    // A sight ray without a target asks whether a remembered place is empty, which only selectors and searches heed.
    if (!count_miss(replay, ray->purpose == WARY_RAY_SELECTOR || (ray->purpose == WARY_RAY_SIGHT && !ray->target))) {
        return;
    }
    const Scene *scene = &replay->world->scene;
    const char *observer = wary_replay_name(replay, ray->observer), *target = wary_replay_name(replay, ray->target);
    if (replay->world->stepper.part == PART_OF_RELAY) {
        // Other tuning makes guards shout at other times. What they have noticed by then is still certain, as is all
        // else until the word arrives.
        double delay = wy_profile_of(scene, wy_body(scene, wy_id_slot(ray->target)))->def.relay->delay;
        Text text = doubt_from(replay, scene->span.start + delay);
        wy_write(&text, "the rays for a shout from %s to %s at %.2f s", target, observer, scene->span.end);
        return;
    }
    Text text = doubt_from(replay, 0);
    wy_write(&text, "a %s ray%s%s%s%s", PURPOSES[ray->purpose], *observer ? " from " : "", observer,
             *target ? " to " : "", target);
}

void wy_miss_function(const StandIn *stand_in, const char *kind, wary_id actor) {
    wary_replay *replay = stand_in->replay;
    if (count_miss(replay, false)) {
        Text text = doubt_from(replay, 0);
        wy_write(&text, "the %s `%s`%s%s", kind, wary_name_text(replay->world, stand_in->name), actor ? " for " : "",
                 wary_replay_name(replay, actor));
    }
}

void wy_settle_doubts(wary_replay *replay) {
    wary_replay_progress *progress = &replay->progress;
    if (!progress->unanswered_step && wy_reached(replay->doubt_time, progress->time)) {
        progress->unanswered_step = progress->step;
        progress->unanswered_time = progress->time;
        memcpy(progress->question, replay->doubt, sizeof progress->question);
    }
}

void wy_forget_doubts(wary_replay *replay) {
    wary_replay_progress *progress = &replay->progress;
    progress->unanswered = progress->unanswered_choices = progress->estimated = progress->unanswered_step = 0;
    progress->unanswered_time = 0;
    progress->question[0] = 0;
    replay->doubt_time = WY_NEVER;
}
