// Stages that no sense can reach, found by following the meter up with every sense at its best; and the relay.
// A profile whose senses are not meant to raise awareness lives on relays or the host's calls, and is left alone.
#include "check/checker.h"
#include "profile/score.h"

// As in the meter: a cap typed as equal to a threshold reaches it.
static const double ROUNDING = 1e-9;

// The senses that raise awareness.
typedef struct Raisers {
    const Sense *senses[WARY_MAX_SENSES];
    uint32_t count;
} Raisers;

static const char *gain_field(const Sense *sense) {
    return sense->def.mode == WARY_MODE_INSTANT ? "awareness_gain" : "awareness_weight";
}

static bool adds_anything(const Sense *sense) {
    return (sense->def.mode == WARY_MODE_INSTANT ? sense->def.awareness_gain : sense->def.awareness_weight) > 0;
}

static bool drives(const Sense *sense, double level) {
    return sense->def.mode == WARY_MODE_CONTINUOUS && wy_best_cap(sense) > level;
}

static uint32_t stage_at(const Awareness *awareness, double level) {
    uint32_t stage = WARY_UNAWARE;
    while (stage < WARY_AWARE && level >= awareness->thresholds[stage + 1] - ROUNDING) {
        stage++;
    }
    return stage;
}

// The most that the continuous senses add in a second, with the meter at `level`.
static double best_inflow(const Checker *checker, const Raisers *raisers, double level) {
    double drive = 0;
    bool driven = false;
    for (uint32_t i = 0; i < raisers->count; i++) {
        const Sense *sense = raisers->senses[i];
        if (drives(sense, level)) {
            drive = wy_combine(checker->profile, drive, wy_best_contact_score(sense) * sense->def.awareness_weight);
            driven = true;
        }
    }
    const wary_wariness_def *wariness = checker->profile->def.wariness;
    double gain = checker->profile->awareness.gain * checker->def.acuity * (wariness ? wariness->acuity : 1);
    return driven && gain > 0 ? gain * wy_most_of_total(checker->profile, drive) : 0;
}

static bool rises(const Checker *checker, const Raisers *raisers, double level) {
    const Awareness *awareness = &checker->profile->awareness;
    double leak = awareness->bucket ? awareness->decay[stage_at(awareness, level)] : 0;
    return wy_above(best_inflow(checker, raisers, level), leak);
}

// Instant gains may come as fast as they like, so they reach their caps. The rest climb from there.
static double highest_level(const Checker *checker, const Raisers *raisers) {
    const Awareness *awareness = &checker->profile->awareness;
    double level = 0;
    for (uint32_t i = 0; i < raisers->count; i++) {
        const Sense *sense = raisers->senses[i];
        if (sense->def.mode == WARY_MODE_INSTANT && adds_anything(sense)) {
            level = wy_max(level, wy_best_cap(sense));
        }
    }
    while (stage_at(awareness, level) < WARY_AWARE && rises(checker, raisers, level)) {
        double next = awareness->thresholds[stage_at(awareness, level) + 1];
        for (uint32_t i = 0; i < raisers->count; i++) {
            next = drives(raisers->senses[i], level) ? wy_min(next, wy_best_cap(raisers->senses[i])) : next;
        }
        level = next;
    }
    return level;
}

static void warn_drained(Checker *checker, double inflow, uint32_t stage, const char *outcome) {
    const Profile *profile = checker->profile;
    bool by_stage = profile->def.awareness->stage_decay[stage] != WARY_UNSET;
    Where where = wy_where("awareness.decay");
    wy_warn(checker, WARY_WARNING_STAGE_DRAINED, &where, by_stage ? wy_stage_words[stage] : "",
            "drains the bucket by %g a second, but the senses fill it by at most %.3g, so %s",
            profile->awareness.decay[stage], inflow, outcome);
    wy_remedy(checker, "lower it well under %.3g, raise gain, or set drain: idle", inflow);
}

static void warn_no_gain(Checker *checker, const Sense *sense, const char *outcome) {
    bool shared = adds_anything(sense);
    Where where = shared ? wy_where("awareness") : wy_where("senses.%s", sense->def.name);
    wy_warn(checker, WARY_WARNING_NO_GAIN, &where, shared ? "gain" : gain_field(sense), "is 0, so %s", outcome);
    wy_remedy(checker, "raise it; or set the senses' mode: none, if only the host and allies are to raise the meter");
}

static void warn_unreached(Checker *checker, const Raisers *raisers, double level) {
    const Awareness *awareness = &checker->profile->awareness;
    uint32_t stage = stage_at(awareness, level);
    Where outcome = wy_where("no sense can make it %s", wy_stage_words[stage + 1]);
    const Sense *highest = raisers->senses[0];
    for (uint32_t i = 1; i < raisers->count; i++) {
        highest = wy_best_cap(raisers->senses[i]) > wy_best_cap(highest) ? raisers->senses[i] : highest;
    }
    double inflow = best_inflow(checker, raisers, level);
    double threshold = awareness->thresholds[stage + 1];
    if (stage_at(awareness, highest->def.max_awareness) == stage) {
        Where where = wy_where("senses.%s", highest->def.name);
        wy_warn(checker, WARY_WARNING_STAGE_CAPPED, &where, "max_awareness", "is %g, under the threshold of %g, so %s",
                highest->def.max_awareness, threshold, outcome.path);
        wy_remedy(checker, "raise it to %g, lower the thresholds, or add a sense without a cap", threshold);
    } else if (stage_at(awareness, wy_best_cap(highest)) == stage) {
        Where where = wy_where("senses.%s", highest->def.name);
        wy_warn(checker, WARY_WARNING_STAGE_CAPPED, &where, "full_score",
                "is %g, so the sense's best score stops the meter at %.3g, and %s", highest->def.full_score,
                wy_best_cap(highest), outcome.path);
        wy_remedy(checker, "lower it to %.3g, or raise weight", highest->def.full_score * wy_best_cap(highest));
    } else if (inflow > 0) {
        warn_drained(checker, inflow, stage, outcome.path);
    } else {
        warn_no_gain(checker, highest, outcome.path);
    }
}

// Hits or noises may reach every stage, while sight still loses to the drain wherever the meter is.
static void check_continuous_senses(Checker *checker, const Raisers *raisers) {
    const Awareness *awareness = &checker->profile->awareness;
    double inflow = best_inflow(checker, raisers, 0);
    bool drained = awareness->bucket && inflow > 0;
    for (uint32_t stage = WARY_UNAWARE; stage < WARY_AWARE; stage++) {
        drained &= !wy_above(inflow, awareness->decay[stage]);
    }
    if (drained) {
        warn_drained(checker, inflow, WARY_UNAWARE, "only the instant senses can raise the meter");
    }
}

void wy_check_stages(Checker *checker) {
    const Profile *profile = checker->profile;
    Raisers raisers = {.count = 0};
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        if (wy_raises_awareness(checker, &profile->senses[i])) {
            raisers.senses[raisers.count++] = &profile->senses[i];
        }
    }
    if (profile->awareness.two_stage || raisers.count == 0 || checker->def.acuity == 0) {
        return;
    }
    double level = highest_level(checker, &raisers);
    if (stage_at(&profile->awareness, level) < WARY_AWARE) {
        warn_unreached(checker, &raisers, level);
    } else {
        check_continuous_senses(checker, &raisers);
    }
}

void wy_check_relay(Checker *checker) {
    const wary_relay_def *relay = checker->profile->def.relay;
    if (relay && (relay->hops == 0 || relay->fidelity == 0 || relay->radius == 0)) {
        Where where = wy_where("relay");
        const char *field = relay->hops == 0 ? "hops" : relay->fidelity == 0 ? "fidelity" : "radius";
        wy_warn(checker, WARY_WARNING_SILENT_RELAY, &where, field, "is 0, so no friend is ever told");
        wy_remedy(checker, "raise it; or write relay: null, if it is meant to tell nobody");
    }
}
