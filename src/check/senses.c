// Senses that perceive nothing, or whose contacts can never count.
#include "check/checker.h"

static bool admits_anyone(const Checker *checker, const Sense *sense) {
    const TagFilter *filter = &sense->filter;
    return sense->def.detects != 0 && (wy_tags_can_match(checker, filter->tags, NULL, NULL) ||
                                       (filter->items && wy_tags_can_match(checker, filter->items, NULL, NULL)));
}

bool wy_raises_awareness(const Checker *checker, const Sense *sense) {
    return sense->def.mode != WARY_MODE_NONE && (!wy_senses_in_person(sense) || admits_anyone(checker, sense));
}

static bool check_admission(Checker *checker, const Sense *sense, const Where *where) {
    if (sense->def.detects == 0) {
        wy_warn(checker, WARY_WARNING_BLIND, where, "detects", "is empty, so the sense perceives nobody");
        wy_remedy(checker, "list hostile, neutral or friendly");
    } else if (!admits_anyone(checker, sense)) {
        wy_warn(checker, WARY_WARNING_BLIND, where, "tags", "admits no actor, and the sense admits no item either");
        wy_remedy(checker, "add an items query, or remove tags");
    } else if (sense->def.range == 0) {
        wy_warn(checker, WARY_WARNING_BLIND, where, "range", "is 0, so the sense feels only bodies that overlap");
        wy_remedy(checker, "raise it, since a game's physics keeps bodies apart; 0 does not mean unlimited");
    } else {
        return true;
    }
    return false;
}

static bool check_noises(Checker *checker, const wary_sense_def *def, const Where *where) {
    if (def->max_loudness <= def->min_loudness) {
        wy_warn(checker, WARY_WARNING_BLIND, where, "max_loudness",
                "is %g, but a noise must also be louder than %g, so none is heard", def->max_loudness,
                def->min_loudness);
        wy_remedy(checker, "raise it above min_loudness, or remove it");
        return false;
    }
    if (def->range == 0) {
        wy_warn(checker, WARY_WARNING_BLIND, where, "range", "is 0, so no noise is near enough");
        wy_remedy(checker, "raise it, or remove it for no limit");
    }
    return def->range > 0;
}

static bool check_reach(Checker *checker, const Sense *sense, const Where *where) {
    if (wy_type_has(sense->def.type, TRAIT_SEES)) {
        return wy_check_cones(checker, sense, where);
    }
    if (wy_type_has(sense->def.type, TRAIT_HEARS)) {
        return check_noises(checker, &sense->def, where);
    }
    return !wy_filters_everything(sense) || check_admission(checker, sense, where);
}

static bool check_curve(Checker *checker, const Where *where, const char *field, const wary_curve_def *curve,
                        Extent over, const char *axis) {
    if (wy_curve_extent(curve, over).high > 0) {
        return true;
    }
    Where span = over.high == over.low ? wy_where("at %g", over.low)
                 : isinf(over.high)    ? wy_where("from %g on", over.low)
                                       : wy_where("from %g to %g", over.low, over.high);
    wy_warn(checker, WARY_WARNING_ZERO_CURVE, where, field, "is 0 %s, so the sense scores nothing in contact",
            span.path);
    wy_remedy(checker, "give it a y above 0 there; its x is %s", axis);
    return false;
}

static bool check_curves(Checker *checker, const Sense *sense, const Where *where) {
    const wary_sense_def *def = &sense->def;
    // A sense that raises no awareness may be meant to score only what it remembers.
    Extent ages = {0, def->mode == WARY_MODE_NONE ? def->memory : 0};
    Extent strengths = wy_strength_extent(sense);
    bool sound = strengths.high == 0 || check_curve(checker, where, "strength_curve", def->strength_curve, strengths,
                                                    "the normalised strength");
    sound &= check_curve(checker, where, "distance_curve", def->distance_curve, wy_distance_extent(sense),
                         "the distance in metres");
    sound &= check_curve(checker, where, "contact_curve", def->contact_curve, (Extent){0, WY_NEVER},
                         "the seconds in contact");
    sound &= check_curve(checker, where, "age_curve", def->age_curve, ages,
                         "the seconds since contact ended, and 0 during it");
    sound &= def->full_motion > 0 || check_curve(checker, where, "motion_curve", def->motion_curve,
                                                 (Extent){0, WY_NEVER}, "the target's speed in metres a second");
    return sound;
}

static const char *cause_of_no_score(const Sense *sense) {
    const wary_sense_def *def = &sense->def;
    if (def->weight == 0 || def->max_strength == 0) {
        return def->weight == 0 ? "weight" : "max_strength";
    }
    if (wy_strength_extent(sense).high > 0) {
        return sense->other_weight == 0 ? "tag_weights" : "";
    }
    bool rescaled = !def->normalize && def->normalize_range[0] != 0;
    return rescaled || !sense->cones ? "normalize" : def->cone_count ? "cones" : "strength";
}

static bool check_counting(Checker *checker, const Sense *sense, const Where *where) {
    double best = wy_best_contact_score(sense);
    if (sense->def.mode == WARY_MODE_NONE || wy_above(best, sense->def.min_score)) {
        return true;
    }
    if (best > 0) {
        wy_warn(checker, WARY_WARNING_NEVER_COUNTS, where, "min_score",
                "is %g, but the sense scores at most %.3g, so its contacts never count", sense->def.min_score, best);
        wy_remedy(checker, "lower it under %.3g, or raise weight", best);
    } else {
        wy_warn(checker, WARY_WARNING_NEVER_COUNTS, where, cause_of_no_score(sense),
                "makes every score 0, so the sense's contacts never count");
        wy_remedy(checker, "change it; or set mode: none, if the sense is meant to raise no awareness");
    }
    return false;
}

// No profile says which tags the game gives its actors, so this goes by words that plainly name a noise.
static void check_noise_tags(Checker *checker, const Sense *sense, const Where *where) {
    static const char *const NOISES[] = {"gunshot", "gunfire",  "shot",      "explosion", "scream",
                                         "shout",   "footstep", "footsteps", "step",      "steps",
                                         "crash",   "noise",    "sound",     "whistle",   NULL};
    const Names *names = &checker->registry.names;
    const TagNode *query = sense->filter.tags;
    for (uint32_t n = 0; query && n < query->span; n++) {
        for (wary_name name = query[n].op == TAG_NAME ? query[n].name : 0; name; name = wy_name(names, name)->parent) {
            if (wy_word_index(NOISES, wy_name_text(names, wy_name(names, name)->last)) >= 0) {
                const char *tag = wy_name_text(names, query[n].name);
                wy_warn(checker, WARY_WARNING_NOISE_TAG, where, "tags",
                        "names \"%s\", but it matches the tags of the actor that makes a noise, not the noise's own",
                        tag);
                wy_remedy(checker, "use tag_weights: {%s: 1, other: 0} to hear only those, or {%s: 0} to ignore them",
                          tag, tag);
                return;
            }
        }
    }
}

static void check_paths(Checker *checker, const wary_sense_def *def, const Where *where) {
    wary_sense_def usual;
    wary_sense_def_init(&usual, sizeof usual, WARY_SENSE_HEARING);
    if (!def->paths && (def->remember_via || def->detour != usual.detour)) {
        wy_warn(checker, WARY_WARNING_NO_EFFECT, where, def->remember_via ? "remember_via" : "detour",
                "has no effect without paths");
        wy_remedy(checker, "set paths: true, or remove it");
    } else if (def->remember_via && !def->occlusion) {
        wy_warn(checker, WARY_WARNING_NO_EFFECT, where, "remember_via",
                "has no effect, since without occlusion every noise comes straight");
        wy_remedy(checker, "set occlusion: true, or remove it");
    }
}

bool wy_check_sense(Checker *checker, const Sense *sense) {
    Where where = wy_where("senses.%s", sense->def.name);
    if (wy_type_has(sense->def.type, TRAIT_HEARS)) {
        check_noise_tags(checker, sense, &where);
        check_paths(checker, &sense->def, &where);
    }
    if (sense->def.full_motion > 0 && !sense->def.motion_curve) {
        wy_warn(checker, WARY_WARNING_NO_EFFECT, &where, "full_motion", "has no effect without a motion_curve");
        wy_remedy(checker, "add a motion_curve, or set it to 0");
    }
    return wy_check_tags(checker, WARY_WARNING_BLIND, &where, &sense->filter) && check_reach(checker, sense, &where) &&
           check_curves(checker, sense, &where) && check_counting(checker, sense, &where);
}
