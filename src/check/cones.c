// Cones that hold nothing, cones that earlier ones hide, and limits in contact that are no wider.
#include "check/checker.h"

// A sense without `cones` is its own cone.
static Where place_of_cone(const Sense *sense, const Where *where, uint32_t index) {
    return sense->def.cone_count ? wy_where("%s.cones[%u]", where->path, (unsigned)index) : *where;
}

static bool check_room(Checker *checker, const Cone *cone, const Where *where) {
    if (cone->near_radius > 0 && cone->near_radius >= cone->range) {
        wy_warn(checker, WARY_WARNING_BLIND, where, "near", "is %g m, so it is blind over its whole range of %g m",
                cone->near_radius, cone->range);
        wy_remedy(checker, "near is a blind radius: lower it well under %g, or raise range", cone->range);
        return false;
    }
    const char *field = cone->range == 0 ? "range" : cone->fov == 0 ? "fov" : NULL;
    if (field) {
        wy_warn(checker, WARY_WARNING_BLIND, where, field, "is 0, so the cone has no room for a target");
        wy_remedy(checker, "raise it; 0 does not mean unlimited");
    }
    return !field;
}

// Whether `outer` holds every direction that `inner` does.
static bool holds_angles(const Cone *outer, const Cone *inner) {
    if (outer->fov >= 360 && (outer->round || outer->vertical_fov >= 180)) {
        return true;
    }
    // An apex further back only widens a cone that faces forwards.
    bool forwards = inner->fov <= 180;
    if (outer->back_offset < inner->back_offset || (outer->back_offset > inner->back_offset && !forwards)) {
        return false;
    }
    if (outer->round) {
        double corner =
            inner->round || !forwards ? inner->cos_half_fov : inner->cos_half_fov * inner->cos_half_vertical;
        return outer->cos_half_fov <= corner;
    }
    return outer->fov >= inner->fov && (!inner->round || forwards) &&
           outer->vertical_fov >= (inner->round ? inner->fov : inner->vertical_fov);
}

// Several earlier cones may hide it between them, each over a stretch of its range.
static bool is_hidden(const Cone *cones, uint32_t index) {
    const Cone *cone = &cones[index];
    double covered = cone->near_radius;
    for (uint32_t pass = 0; pass < index; pass++) {
        for (const Cone *earlier = cones; earlier < cone; earlier++) {
            if (earlier->near_radius <= covered && holds_angles(earlier, cone)) {
                covered = wy_max(covered, earlier->range);
            }
        }
    }
    return covered >= cone->range;
}

// `lose_range` or `lose_fov`, and the limit that it is meant to widen.
typedef struct LoseLimit {
    int32_t code;
    const char *field, *base_field, *unit;
    size_t in_sense, in_cone, base; // offsets in wary_sense_def, wary_cone_def and Cone
} LoseLimit;

static const LoseLimit LOSE_LIMITS[] = {
    {WARY_WARNING_LOSE_RANGE, "lose_range", "range", "m", offsetof(wary_sense_def, lose_range),
     offsetof(wary_cone_def, lose_range), offsetof(Cone, range)},
    {WARY_WARNING_LOSE_FOV, "lose_fov", "fov", "degrees", offsetof(wary_sense_def, lose_fov),
     offsetof(wary_cone_def, lose_fov), offsetof(Cone, fov)}};

static double number_at(const void *holder, size_t offset) {
    return *(const double *)((const char *)holder + offset);
}

static void check_lose_value(Checker *checker, const LoseLimit *limit, const Where *where, double value, double base) {
    if (value != WARY_UNSET && value < base) {
        wy_warn(checker, limit->code, where, limit->field, "is %g %s, under the %s of %g, so it has no effect", value,
                limit->unit, limit->base_field, base);
        wy_remedy(checker, "raise it above the %s, so that a target at the edge is kept; or set it to null",
                  limit->base_field);
    }
}

// The sense's own value does its job if it widens any cone that inherits it.
static void check_lose_limit(Checker *checker, const Sense *sense, const Where *where, const LoseLimit *limit) {
    bool inherited = false;
    double narrowest = WY_NEVER;
    for (uint32_t i = 0; i < sense->cone_count; i++) {
        double own = sense->def.cone_count ? number_at(&sense->def.cones[i], limit->in_cone) : WARY_UNSET;
        double base = number_at(&sense->cones[i], limit->base);
        Where cone = place_of_cone(sense, where, i);
        check_lose_value(checker, limit, &cone, own, base);
        inherited |= own == WARY_UNSET;
        narrowest = own == WARY_UNSET ? wy_min(narrowest, base) : narrowest;
    }
    if (inherited) {
        check_lose_value(checker, limit, where, number_at(&sense->def, limit->in_sense), narrowest);
    }
}

bool wy_check_cones(Checker *checker, const Sense *sense, const Where *where) {
    bool sees = false;
    for (uint32_t i = 0; i < sense->cone_count; i++) {
        Where cone = place_of_cone(sense, where, i);
        if (!check_room(checker, &sense->cones[i], &cone)) {
            continue;
        }
        sees = true;
        if (is_hidden(sense->cones, i) && is_hidden(sense->lose_cones, i)) {
            wy_warn(
                checker, WARY_WARNING_HIDDEN_CONE, &cone, "",
                "is never used: the first cone that holds a target wins, and those before it hold all that it does");
            wy_remedy(checker, "list the cones from the smallest to the largest");
        }
    }
    for (uint32_t i = 0; i < WY_COUNT(LOSE_LIMITS); i++) {
        check_lose_limit(checker, sense, where, &LOSE_LIMITS[i]);
    }
    return sees;
}
