#include "sense/searches.h"

static bool has_search(const Sense *sense, SearchKind kind) {
    if (kind == SEARCH_LARGE) {
        return true;
    }
    if (kind == SEARCH_ITEMS) {
        return sense->filter.items || wy_type_has(sense->def.type, TRAIT_SEES);
    }
    return wy_may_admit_actors(sense) && (kind == SEARCH_STRANGERS || (sense->def.detects & WARY_FRIENDLY));
}

// A short, wide sense gets a ball round the observer, so that it does not widen a long, narrow one.
static void cover(GridQuery *query, const Sense *sense) {
    float radius = wy_grid_radius(sense->reach);
    if (sense->reach_cos >= query->cos_half_fov) {
        return;
    }
    if (2 * radius < query->radius) {
        query->all_round = radius > query->all_round ? radius : query->all_round;
    } else {
        query->cos_half_fov = sense->reach_cos;
        query->sin_half_fov = sense->reach_sin;
    }
}

static Search plan_search(const Profile *profile, uint32_t senses, SearchKind kind) {
    Search search = {.query = {.cos_half_fov = 2}, .is_for_large = kind == SEARCH_LARGE};
    double reach = 0;
    for (; senses; senses &= senses - 1) {
        const Sense *sense = &profile->senses[wy_lowest_bit(senses)];
        if (has_search(sense, kind)) {
            search.senses |= 1U << sense->index;
            search.from_eye |= sense->def.from_eye != 0;
            search.between_bodies |= !sense->sees;
            reach = wy_max(reach, sense->reach);
        }
    }
    search.query.radius = wy_grid_radius(reach);
    for (senses = search.senses; senses; senses &= senses - 1) {
        cover(&search.query, &profile->senses[wy_lowest_bit(senses)]);
    }
    return search;
}

static uint32_t layers_to_search(SearchKind kind, uint32_t own_layer) {
    uint32_t teammates = own_layer >= FIRST_TEAM_LAYER ? 1U << own_layer : 0;
    uint32_t items = 1U << ITEM_LAYER, large = 1U << LARGE_LAYER;
    return kind == SEARCH_STRANGERS   ? GRID_ALL_LAYERS & ~(teammates | items | large)
           : kind == SEARCH_TEAMMATES ? teammates
           : kind == SEARCH_ITEMS     ? items
                                      : large;
}

void wy_plan_searches(SearchPlan *plan, const Profile *profile, uint32_t senses, uint32_t present) {
    plan->senses = profile->senses;
    plan->count = 0;
    for (int kind = 0; kind < SEARCH_KINDS; kind++) {
        Search *search = &plan->searches[plan->count];
        *search = plan_search(profile, senses & wy_looking_senses(profile), (SearchKind)kind);
        uint32_t any_layers = 0;
        for (uint32_t own = 0; search->senses && own < GRID_LAYERS; own++) {
            search->layers[own] = layers_to_search((SearchKind)kind, own) & present;
            any_layers |= search->layers[own];
        }
        plan->count += any_layers != 0;
    }
}
