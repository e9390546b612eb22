// From a raw strength to a score, and from several senses' scores to one.
#ifndef WY_SCORE_H
#define WY_SCORE_H

#include "profile/profile.h"

static inline double wy_call_normalizer(const Function *function, double value) {
    double result = function->call.normalizer(function->context, value);
    return isfinite(result) ? wy_clamp(result, 0, BIG) : 0;
}

static inline double wy_normalized(const Sense *sense, double raw) {
    double strength = WY_RARELY(sense->normalizer) ? wy_call_normalizer(sense->normalizer, raw)
                      : sense->binary              ? raw > 0
                                                   : (raw - sense->def.normalize_range[0]) * sense->normalize_scale;
    return wy_clamp(strength, 0, sense->def.max_strength);
}

// The score before the two curves that run on time.
static inline double wy_base_score(const Sense *sense, double raw, double distance) {
    double strength = wy_normalized(sense, raw);
    return strength * wy_curve_at(sense->def.strength_curve, strength) * sense->def.weight *
           wy_curve_at(sense->def.distance_curve, distance);
}

// What `motion_curve` makes of a target with this velocity.
static inline double wy_motion_factor(const Sense *sense, Vec3f velocity, double distance) {
    double factor = wy_curve_at(sense->def.motion_curve, wy_length(wy_widen(velocity)));
    return distance < sense->def.full_motion ? 1 + (factor - 1) * (distance / sense->def.full_motion) : factor;
}

// The weight of the nearest name that the tag lies under.
static inline double wy_tag_weight(const Names *names, const Sense *sense, wary_name tag) {
    for (; tag && sense->tag_weights; tag = wy_name(names, tag)->parent) {
        for (uint32_t i = 0; i < sense->def.tag_weight_count; i++) {
            if (sense->tag_weights[i].tag == tag) {
                return sense->tag_weights[i].weight;
            }
        }
    }
    return sense->other_weight;
}

// The base score of a stimulus that has a tag.
static inline double wy_tagged_score(const Names *names, const Sense *sense, double raw, double distance,
                                     wary_name tag) {
    return wy_base_score(sense, raw, distance) * wy_tag_weight(names, sense, tag);
}

static inline double wy_combine(const Profile *profile, double total, double score) {
    return profile->def.combine == WARY_COMBINE_MAX ? wy_max(total, score) : total + score;
}

static inline double wy_normalize_total(const Profile *profile, double total) {
    switch (profile->score_normalization) {
    case SCORE_CLAMP:
        return wy_min(total, 1);
    case SCORE_WEIGHTS:
        return profile->score_divisor > 0 ? total / profile->score_divisor : 0;
    case SCORE_REGISTERED:
        return wy_call_normalizer(profile->score_normalizer, total);
    default:
        return total;
    }
}

#endif
