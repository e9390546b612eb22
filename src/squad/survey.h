// How well some observers see each of many places, for fog of war.
#ifndef WY_SURVEY_H
#define WY_SURVEY_H

#include "sense/places.h"

// One sense that has a place in its cones.
typedef struct Prospect {
    const Sense *sense;
    PlaceInView view;
    uint32_t observer;
    uint32_t place; // within the batch
} Prospect;

// Scratch.
typedef struct Survey {
    WY_ARRAY(Prospect) prospects; // by place
    WY_ARRAY(Prospect) tried;     // those whose rays are being cast
    Indices nearby;
    Rays rays;
    HostRays staging;
} Survey;

// Who looks: one observer, or a team.
typedef struct Viewers {
    wary_name team; // 0 for the observer alone
    uint32_t observer;
    double reach; // no member that sees a place stands further from it
} Viewers;

// Writes the best raw strength for each of `count` positions, which are in the host's units. The light is prepared.
// False if memory ran out.
bool wy_survey_places(const Scene *scene, Survey *survey, const Viewers *viewers, const double *positions,
                      double height, double *strengths, uint32_t count);

void wy_survey_free(const Allocator *allocator, Survey *survey);

#endif
