// The most and least that curves and scores can be. A bound may be loose, but is never passed.
#include "check/checker.h"
#include "profile/score.h"

// Strength times its curve is bounded over this many slices, since the two may peak in different places.
enum { SLICES = 256 };

static Extent including(Extent extent, double value) {
    return (Extent){wy_min(extent.low, value), wy_max(extent.high, value)};
}

// Every kind of curve runs one way between two keys.
Extent wy_curve_extent(const wary_curve_def *curve, Extent over) {
    double first = wy_curve_at(curve, over.low);
    Extent extent = including((Extent){first, first}, wy_curve_at(curve, over.high));
    for (uint32_t i = 0; curve && i < curve->key_count; i++) {
        if (curve->keys[2 * i] >= over.low && curve->keys[2 * i] <= over.high) {
            extent = including(extent, curve->keys[2 * i + 1]);
        }
    }
    return extent;
}

Extent wy_distance_extent(const Sense *sense) {
    if (sense->cones) {
        Extent extent = {WY_NEVER, sense->reach};
        for (uint32_t i = 0; i < sense->cone_count; i++) {
            extent.low = wy_min(extent.low, sense->cones[i].near_radius);
        }
        return extent;
    }
    return (Extent){0, wy_type_has(sense->def.type, TRAIT_RANGED) ? sense->def.range : WY_NEVER};
}

// Full light is 1, unless the sense is plainly made for a game with brighter lights.
static double brightest(const wary_sense_def *def) {
    bool scaled = !def->normalize && wy_max(def->normalize_range[0], def->normalize_range[1]) > 1;
    return scaled || def->min_light > 1 || def->max_strength > 1 ? BIG : 1;
}

static double field_or(const wary_sense_def *def, uint32_t offset, double otherwise) {
    return offset ? *(const double *)((const char *)def + offset) : otherwise;
}

static Extent raw_extent(const Sense *sense, const Cone *cone) {
    if (cone) {
        return (Extent){0, cone->strength * brightest(&sense->def)};
    }
    if (wy_type_has(sense->def.type, TRAIT_ALL_OR_NOTHING)) {
        return (Extent){1, 1};
    }
    const SenseTypeRow *type = &wy_sense_types[sense->def.type];
    return (Extent){field_or(&sense->def, type->least_raw_field, 0),
                    field_or(&sense->def, type->most_raw_field, WY_NEVER)};
}

static Extent normalized(const Sense *sense, Extent raw) {
    if (sense->normalizer) {
        return (Extent){0, sense->def.max_strength};
    }
    double high = wy_normalized(sense, raw.high);
    // A strength of 0 scores nothing, so binary has one strength that matters.
    return including((Extent){high, high}, sense->binary ? high : wy_normalized(sense, raw.low));
}

Extent wy_strength_extent(const Sense *sense) {
    Extent extent = normalized(sense, raw_extent(sense, sense->cones));
    for (uint32_t i = 1; sense->cones && i < sense->cone_count; i++) {
        Extent more = normalized(sense, raw_extent(sense, &sense->cones[i]));
        extent = including(including(extent, more.low), more.high);
    }
    return extent;
}

static double best_curved_strength(const wary_curve_def *curve, Extent strength) {
    double best = 0;
    double width = (strength.high - strength.low) / SLICES;
    for (int i = curve ? 0 : SLICES - 1; i < SLICES; i++) {
        Extent slice = {strength.high - width * (SLICES - i), strength.high - width * (SLICES - 1 - i)};
        best = wy_max(best, slice.high * wy_curve_extent(curve, slice).high);
    }
    return best;
}

// The distance curve times the motion factor, which grows out to `full_motion` while the curve may fall.
static double best_by_distance(const wary_sense_def *def, Extent distance) {
    // Evidence is scored without the motion curve, hence at least 1.
    double motion = wy_max(1, wy_curve_extent(def->motion_curve, (Extent){0, WY_NEVER}).high);
    double best = 0;
    for (int i = 1; i <= SLICES && def->full_motion > 0; i++) {
        double end = wy_min(def->full_motion * i / SLICES, distance.high);
        if (end > distance.low) {
            double factor = 1 + (motion - 1) * i / SLICES;
            best = wy_max(best, factor * wy_curve_extent(def->distance_curve, (Extent){distance.low, end}).high);
            distance.low = end;
        }
    }
    return wy_max(best, motion * wy_curve_extent(def->distance_curve, distance).high);
}

// The score before the curves that run on time.
static double best_base_score(const Sense *sense) {
    double best = 0;
    for (uint32_t i = 0; i < (sense->cones ? sense->cone_count : 1); i++) {
        const Cone *cone = sense->cones ? &sense->lose_cones[i] : NULL;
        Extent distance = cone ? (Extent){cone->near_radius, cone->range} : wy_distance_extent(sense);
        double strength = best_curved_strength(sense->def.strength_curve, normalized(sense, raw_extent(sense, cone)));
        best = wy_max(best, strength * best_by_distance(&sense->def, distance));
    }
    double tag_weight = sense->other_weight;
    for (uint32_t i = 0; i < sense->def.tag_weight_count; i++) {
        tag_weight = wy_max(tag_weight, sense->tag_weights[i].weight);
    }
    return best * sense->def.weight * tag_weight;
}

double wy_best_cap(const Sense *sense) {
    double best = best_base_score(sense);
    return best < sense->def.full_score ? wy_min(sense->def.max_awareness, best / sense->def.full_score)
                                        : sense->def.max_awareness;
}

// The score before the age curve.
static double best_unaged_score(const Sense *sense) {
    return best_base_score(sense) * wy_curve_extent(sense->def.contact_curve, (Extent){0, WY_NEVER}).high;
}

double wy_best_contact_score(const Sense *sense) {
    return best_unaged_score(sense) * wy_curve_at(sense->def.age_curve, 0);
}

double wy_best_entry_score(const Sense *sense) {
    return best_unaged_score(sense) * wy_curve_extent(sense->def.age_curve, (Extent){0, sense->def.memory}).high;
}

double wy_most_of_total(const Profile *profile, double total) {
    return profile->score_normalization == SCORE_REGISTERED ? WY_NEVER : wy_normalize_total(profile, total);
}

double wy_best_perception_score(const Profile *profile) {
    double total = 0;
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        total = wy_combine(profile, total, wy_best_entry_score(&profile->senses[i]));
    }
    return wy_most_of_total(profile, total);
}
