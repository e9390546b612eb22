// What an observer asks the grid. Its senses share up to three searches, however many they are.
#ifndef WY_SEARCHES_H
#define WY_SEARCHES_H

#include "sense/look.h"

// Each kind lies in layers of its own, so a sense searches only for those that it could admit.
typedef enum SearchKind { SEARCH_STRANGERS, SEARCH_TEAMMATES, SEARCH_ITEMS, SEARCH_KINDS } SearchKind;

typedef struct Search {
    GridQuery query;              // holds all that the senses can reach; without its centre, facing and layers
    uint32_t senses;              // a bit for each
    uint32_t layers[GRID_LAYERS]; // to search, by the observer's own layer
} Search;

typedef struct SearchPlan {
    const Sense *senses; // the profile's
    Search searches[SEARCH_KINDS];
    uint32_t count;
} SearchPlan;

// For those of the senses that look. `present` has a bit for each layer that anyone is in.
void wy_plan_searches(SearchPlan *plan, const Profile *profile, uint32_t senses, uint32_t present);

#endif
