// One ranking in progress, for the files that carry it out. If memory runs out, they say so in the atlas and do less.
#ifndef WY_INQUIRY_H
#define WY_INQUIRY_H

#include "place/siting.h"

// The test `allies` gives no more than this.
#define FARTHEST_ALLY 30.0

typedef struct Inquiry {
    const Scene *scene;
    const Situation *situation;
    const wary_place_def *def;
    Siting *siting;
    Atlas *atlas;
    Vec3 from; // the floor under the actor
    double max_walk;
    bool has_details, lists_rejected;
    bool has_threat_flood, notes_are_crouched;
} Inquiry;

static inline bool wy_inquiry_fits(const Inquiry *inquiry, bool fits) {
    inquiry->atlas->is_out_of_memory |= !fits;
    return fits;
}

static inline Site *wy_site_in_batch(const Inquiry *inquiry, uint32_t index) {
    return &inquiry->siting->sites.items[inquiry->siting->batch.items[index]];
}

// generators.c

// Finds how far the actor must walk to each area, and where its allies are and have chosen to go.
void wy_survey_ground(Inquiry *inquiry);

// Each of these adds sites. The last is for cover that does not lie beside the thing that gives it.
void wy_add_held_site(const Inquiry *inquiry);
void wy_generate_sites(const Inquiry *inquiry);
void wy_add_open_floor(const Inquiry *inquiry);

// measures.c

// Sets the `value` of each site in the batch.
void wy_measure_sites(Inquiry *inquiry, const PlaceTest *test);

#endif
