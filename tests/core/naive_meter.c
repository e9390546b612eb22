// The library leaps from one turning point to the next. Here the documented rules are followed in tiny steps instead,
// with none of its code, and the two must agree.
#include "design.h"
#include "groups.h"

static const double BEAT = 0.25, DISTANCE = 10, TWO_STAGE_MEMORY = 5;
enum { TICKS_PER_BEAT = 1000 };

typedef struct Contact {
    double start, end, raw, cap;
    bool gain_is_due, has_counted;
} Contact;

typedef struct Naive {
    const wary_profile_def *profile;
    Contact contacts[DESIGN_SENSES];
    double meter, hold_until, acuity;
    int32_t stage;
} Naive;

static double curve_at(const wary_curve_def *curve, double x) {
    if (!curve) {
        return 1;
    }
    const double *key = curve->keys, *last = curve->keys + 2 * (curve->key_count - 1);
    while (key < last && x >= key[2]) {
        key += 2;
    }
    if (key == last || x <= key[0] || curve->interpolation == WARY_CURVE_STEP) {
        return key[1];
    }
    double u = (x - key[0]) / (key[2] - key[0]);
    return key[1] + (key[3] - key[1]) * (curve->interpolation == WARY_CURVE_SMOOTH ? u * u * (3 - 2 * u) : u);
}

static double score_of(const wary_sense_def *sense, const Contact *contact, double now) {
    double n = fmin(sense->max_strength, sense->normalize ? 1 : contact->raw / sense->normalize_range[1]);
    return n * curve_at(sense->strength_curve, n) * sense->weight * curve_at(sense->distance_curve, DISTANCE) *
           curve_at(sense->contact_curve, now - contact->start) * curve_at(sense->age_curve, 0);
}

static double normalized(const wary_profile_def *profile, double drive) {
    double weights = 0;
    for (uint32_t s = 0; s < profile->sense_count; s++) {
        weights += profile->senses[s].weight * profile->senses[s].max_strength;
    }
    char method = profile->score_normalization[0];
    return method == 'w' ? drive / weights : method == 'c' ? fmin(drive, 1) : drive;
}

static void raise_by(Naive *naive, double amount, double cap) {
    naive->meter = fmax(naive->meter, fmin(naive->meter + amount, cap));
}

static void restage(Naive *naive) {
    const wary_awareness_def *awareness = naive->profile->awareness;
    const double thresholds[] = {0, awareness->suspicious, awareness->alerted, awareness->aware};
    while (naive->stage < WARY_AWARE && naive->meter >= thresholds[naive->stage + 1]) {
        naive->stage++;
    }
    while (naive->stage > WARY_UNAWARE &&
           (naive->meter <= 0 || naive->meter < thresholds[naive->stage] - awareness->hysteresis)) {
        naive->stage--;
    }
}

static void note_evidence(Naive *naive, double now) {
    const wary_awareness_def *awareness = naive->profile->awareness;
    restage(naive);
    naive->hold_until = now + (naive->stage == WARY_AWARE ? awareness->aware_duration : awareness->forget_delay);
}

static bool counts(const wary_sense_def *sense, const Contact *contact, double now) {
    return now < contact->end && sense->mode != WARY_MODE_NONE && score_of(sense, contact, now) > sense->min_score;
}

// Adds the instant gains, and returns the drive; negative if no contact counts.
static double weigh(Naive *naive, double now) {
    double drive = -1;
    for (uint32_t s = 0; s < naive->profile->sense_count; s++) {
        const wary_sense_def *sense = &naive->profile->senses[s];
        Contact *contact = &naive->contacts[s];
        if (!counts(sense, contact, now)) {
            continue;
        }
        drive = fmax(drive, 0);
        double score = score_of(sense, contact, now), cap = fmin(contact->cap, sense->max_awareness);
        if (sense->mode == WARY_MODE_INSTANT && contact->gain_is_due) {
            raise_by(naive, sense->awareness_gain * naive->acuity * (sense->scale_gain ? score : 1), cap);
            contact->gain_is_due = false;
        } else if (sense->mode == WARY_MODE_CONTINUOUS && naive->meter < cap) {
            double own = score * sense->awareness_weight;
            drive = naive->profile->combine == WARY_COMBINE_MAX ? fmax(drive, own) : drive + own;
        }
    }
    return drive;
}

static double decay_of(const wary_awareness_def *awareness, int32_t stage) {
    return awareness->stage_decay[stage] == WARY_UNSET ? awareness->decay : awareness->stage_decay[stage];
}

static void tick(Naive *naive, double now, double dt) {
    const wary_awareness_def *awareness = naive->profile->awareness;
    bool is_bucket = awareness->drain == WARY_DRAIN_ALWAYS;
    double drive = weigh(naive, now);
    restage(naive);
    int32_t stage = naive->stage;
    double inflow = drive > 0 ? awareness->gain * naive->acuity * normalized(naive->profile, drive) : 0;
    double rate = inflow - (is_bucket || (drive < 0 && now >= naive->hold_until) ? decay_of(awareness, stage) : 0);
    rate = !awareness->can_forget && stage == WARY_AWARE ? fmax(rate, 0) : rate;
    naive->meter = fmax(0, fmin(1, naive->meter + rate * dt));
    restage(naive);
    // A bucket that would rise again below its stage rests on the edge.
    if (is_bucket && naive->stage < stage && inflow > decay_of(awareness, naive->stage) && naive->meter > 0) {
        naive->meter -= rate * dt;
        naive->stage = stage;
    }
    if (drive >= 0) {
        note_evidence(naive, now);
    }
}

static void tick_two_stages(Naive *naive, double now) {
    naive->meter = now < naive->hold_until;
    for (uint32_t s = 0; s < naive->profile->sense_count; s++) {
        const wary_sense_def *sense = &naive->profile->senses[s];
        Contact *contact = &naive->contacts[s];
        contact->has_counted =
            counts(sense, contact, now) || (contact->has_counted && now < contact->end + sense->memory);
        naive->meter = contact->has_counted ? 1 : naive->meter;
    }
}

static void stimulate(const Duel *duel, Naive *naive, Dice *dice, double now) {
    uint32_t s = roll_below(dice, naive->profile->sense_count);
    wary_stimulus_def def;
    wary_stimulus_def_init(&def, sizeof def);
    def.observer = duel->guard;
    def.source = duel->thief;
    def.sense = name_of(duel->world, naive->profile->senses[s].name);
    def.strength = roll(dice, 0.05, 1.5);
    def.duration = roll(dice, 0.05, 2);
    def.max_awareness = roll_or(dice, 3, 0.05, 1, 1);
    OK(duel->world, wary_report_stimulus(duel->world, &def));
    Contact *contact = &naive->contacts[s];
    contact->start = now < contact->end ? contact->start : now;
    contact->end = fmax(contact->end, now + def.duration);
    contact->raw = def.strength;
    contact->cap = def.max_awareness;
    contact->gain_is_due = true;
}

static void call(const Duel *duel, Naive *naive, Dice *dice, double now) {
    double amount = roll(dice, 0.01, 0.6), cap = roll_or(dice, 2, 0.1, 1, 1);
    if (!naive->profile->awareness) {
        OK(duel->world, wary_awareness_increase(duel->world, duel->guard, duel->thief, amount, cap, NULL));
        naive->hold_until = now + TWO_STAGE_MEMORY;
    } else if (one_in(dice, 2)) {
        OK(duel->world, wary_awareness_increase(duel->world, duel->guard, duel->thief, amount, cap, NULL));
        raise_by(naive, amount, cap);
        note_evidence(naive, now);
    } else {
        OK(duel->world, wary_awareness_decrease(duel->world, duel->guard, duel->thief, amount));
        naive->meter = fmax(naive->meter - amount, 0);
        restage(naive);
    }
}

static void play_beat(const Duel *duel, Naive *naive, Dice *dice, double now) {
    if (one_in(dice, 20)) {
        call(duel, naive, dice, now);
    } else if (one_in(dice, 4)) {
        stimulate(duel, naive, dice, now);
    }
    OK(duel->world, wary_step(duel->world, BEAT));
    double dt = BEAT / TICKS_PER_BEAT;
    for (int i = 0; i < TICKS_PER_BEAT; i++) {
        if (naive->profile->awareness) {
            tick(naive, now + (i + 0.5) * dt, dt);
        } else {
            tick_two_stages(naive, now + (i + 0.5) * dt);
        }
    }
    if (!naive->profile->awareness) {
        tick_two_stages(naive, now + BEAT);
    }
}

static void the_meter_follows_the_rules_step_by_tiny_step(void **state) {
    (void)state;
    uint32_t moving = 0;
    for (uint64_t seed = 0; seed < seed_count(100); seed++) {
        Dice dice = {.state = seed};
        Design design;
        design_profile(&design, &dice, CUSTOM_ONLY | STUBBORN);
        Naive naive = {.profile = &design.def, .acuity = roll(&dice, 0.3, 1.2)};
        Duel duel = new_duel(SLOW_GUARD);
        OK(duel.world, wary_profile_update(duel.world, wary_profile_find(duel.world, "guard"), &design.def));
        OK(duel.world, wary_actor_set(duel.world, duel.guard, WARY_PROPERTY_ACUITY, naive.acuity));
        for (int beat = 0; beat < 50; beat++) {
            play_beat(&duel, &naive, &dice, beat * BEAT);
            double meter = record_of(duel.world, duel.guard, duel.thief).awareness;
            if (fabs(meter - naive.meter) > 0.002) {
                fail_msg("seed %d, beat %d: the meter is %g, but should be %g", (int)seed, beat, meter, naive.meter);
            }
            moving += meter > 0 && meter < 1;
        }
        wary_world_destroy(duel.world);
    }
    assert_true(moving > 1000);
}

int test_naive_meter(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_meter_follows_the_rules_step_by_tiny_step)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
