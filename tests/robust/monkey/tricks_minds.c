// Stimuli, and the calls that change what an observer knows.
#include "robust/monkey/monkey.h"

static wary_status report_noise(Monkey *monkey) {
    wary_noise_def def = {0};
    wary_noise_def_init(&def, pick_size(monkey, sizeof def));
    def.source = pick_below(monkey, 2) ? pick_id(monkey, THING_ACTOR) : 0;
    if (!def.source) {
        pick_vector(monkey, def.position);
    }
    return wary_report_noise(monkey->world, pick_fields(monkey, WARY_DEF_NOISE, &def));
}

static wary_status report_hit(Monkey *monkey) {
    wary_hit_def def = {0};
    wary_hit_def_init(&def, pick_size(monkey, sizeof def));
    def.target = pick_id(monkey, THING_ACTOR);
    def.source = pick_target(monkey);
    def.amount = pick_number(monkey, 0, 60);
    return wary_report_hit(monkey->world, pick_fields(monkey, WARY_DEF_HIT, &def));
}

static wary_status report_scent(Monkey *monkey) {
    wary_scent_def def = {0};
    wary_scent_def_init(&def, pick_size(monkey, sizeof def));
    def.source = pick_target(monkey);
    def.radius = 20;
    return wary_report_scent(monkey->world, pick_fields(monkey, WARY_DEF_SCENT, &def));
}

static wary_status report_stimulus(Monkey *monkey) {
    wary_stimulus_def def = {0};
    wary_stimulus_def_init(&def, pick_size(monkey, sizeof def));
    def.observer = pick_id(monkey, THING_ACTOR);
    def.sense = pick_sense(monkey, def.observer);
    def.source = pick_target(monkey);
    return wary_report_stimulus(monkey->world, pick_fields(monkey, WARY_DEF_STIMULUS, &def));
}

static wary_status increase(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    double amount = pick_number(monkey, 0, 1);
    double cap = pick_number(monkey, 0, 1);
    double position[3];
    return wary_awareness_increase(monkey->world, pair.observer, pair.target, amount, cap,
                                   pick_vector(monkey, position));
}

static wary_status decrease(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    return wary_awareness_decrease(monkey->world, pair.observer, pair.target, pick_number(monkey, 0, 1));
}

static wary_status set_meter(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    double value = pick_number(monkey, 0, 1);
    double position[3];
    return wary_awareness_set(monkey->world, pair.observer, pair.target, value, pick_vector(monkey, position));
}

static wary_status forget(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    return wary_forget(monkey->world, pair.observer, pair.target);
}

static wary_status track(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    return wary_track(monkey->world, pair.observer, pair.target);
}

static wary_status untrack(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    return wary_untrack(monkey->world, pair.observer, pair.target);
}

static wary_status relay(Monkey *monkey) {
    wary_id recipients[2];
    wary_message_def def = {0};
    wary_message_def_init(&def, pick_size(monkey, sizeof def));
    def.from = pick_id(monkey, THING_ACTOR);
    def.to_count = pick_below(monkey, COUNT(recipients) + 1);
    def.to = def.to_count ? pick_pointer(monkey, recipients) : NULL;
    for (uint32_t i = 0; i < def.to_count; i++) {
        recipients[i] = pick_id(monkey, THING_ACTOR);
    }
    return wary_relay(monkey->world, pick_fields(monkey, WARY_DEF_MESSAGE, &def));
}

static wary_status choose(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    return wary_select(monkey->world, pair.observer, pick_selector(monkey, pair.observer), pair.target);
}

static wary_status write_blackboard(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    wary_value value = {.id = pair.target, .type = pick_choice(monkey, WARY_VALUE_RELATION + 1)};
    value.name = pick_name(monkey);
    value.number = pick_below(monkey, 2) ? pick_choice(monkey, 5) : pick_number(monkey, 0, 1);
    pick_vector(monkey, value.vector);
    wary_name key = pick_name(monkey);
    return wary_blackboard_set(monkey->world, pair.observer, key, &value, pick_size(monkey, sizeof value));
}

static wary_status set_wariness(Monkey *monkey) {
    double wariness = pick_number(monkey, 0, 1);
    double floor = pick_below(monkey, 2) ? pick_number(monkey, 0, 1) : WARY_UNSET;
    return pick_below(monkey, 2) ? wary_wariness_set(monkey->world, pick_id(monkey, THING_ACTOR), wariness, floor)
                                 : wary_team_set_wariness(monkey->world, pick_team(monkey), wariness, floor);
}

const Trick mind_tricks[] = {TRICK(report_noise, REPORTS),
                             TRICK(report_hit, REPORTS),
                             TRICK(report_scent, REPORTS),
                             TRICK(report_stimulus, REPORTS),
                             TRICK(increase, WRITES),
                             TRICK(decrease, WRITES),
                             TRICK(set_meter, WRITES),
                             TRICK(forget, WRITES),
                             TRICK(track, WRITES),
                             TRICK(untrack, WRITES),
                             TRICK(relay, WRITES),
                             TRICK(choose, WRITES),
                             TRICK(set_wariness, WRITES),
                             TRICK(write_blackboard, REPORTS),
                             {.name = NULL}};
