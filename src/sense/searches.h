// What an observer asks the grid. Its senses share up to four searches, however many they are.
#ifndef WY_SEARCHES_H
#define WY_SEARCHES_H

#include "sense/look.h"

// Each kind lies in layers of its own, so a sense searches only for those that it could admit.
typedef enum SearchKind { SEARCH_STRANGERS, SEARCH_TEAMMATES, SEARCH_ITEMS, SEARCH_LARGE, SEARCH_KINDS } SearchKind;

typedef struct Search {
    GridQuery query;              // holds all that the senses can reach; without its centre, facing and layers
    uint32_t senses;              // a bit for each
    uint32_t layers[GRID_LAYERS]; // to search, by the observer's own layer
    bool is_for_large;
    bool from_eye, between_bodies; // how some of its senses measure
} Search;

typedef struct SearchPlan {
    const Sense *senses; // the profile's
    Search searches[SEARCH_KINDS];
    uint32_t count;
} SearchPlan;

// For those of the senses that look. `present` has a bit for each layer that anyone is in.
void wy_plan_searches(SearchPlan *plan, const Profile *profile, uint32_t senses, uint32_t present);

// Widens a query so that it holds whatever lies within `meters` of it.
WY_INLINE void wy_pad_query(GridQuery *query, double meters) {
    // A cone's sides move out by moving its apex back, which for a very narrow or wide one would be very far.
    static const float LEAST_SINE = 0.25F, ITS_COSINE = 0.96825F;
    if (query->sin_half_fov < LEAST_SINE) {
        query->cos_half_fov = query->cos_half_fov > 0 ? ITS_COSINE : -1;
        query->sin_half_fov = query->cos_half_fov > 0 ? LEAST_SINE : 0;
    }
    double back = query->sin_half_fov > 0 ? 1.001 * meters / query->sin_half_fov : 0;
    float more = (float)(1.001 * (meters + back));
    query->center = wy_sub(query->center, wy_scale(wy_widen(query->facing), back));
    query->radius += more;
    query->all_round += more;
}

// The grid holds positions, so a search from the eye, or between bodies, must reach further. `sizes` are those of the
// ordinary actors and of the large ones.
WY_INLINE void wy_allow_for_bodies(const Scene *scene, const Search *search, uint32_t observer, const BodySize sizes[2],
                                   GridQuery *query) {
    const BodySize *size = &sizes[search->is_for_large];
    double meters = search->between_bodies ? wy_radius_of(scene, observer) + size->radius : 0;
    if (search->from_eye) {
        const wary_offset *eye = &wy_look(scene, observer)->eye;
        double height = wy_max(eye->up + size->below, size->above - eye->up);
        meters = wy_max(meters, height + fabs(eye->forward) + fabs(eye->right) + size->aside);
    }
    if (meters > 0) {
        wy_pad_query(query, meters);
    }
}

#endif
