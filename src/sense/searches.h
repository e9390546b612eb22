// What an observer asks the grid. Its senses share up to three searches, however many they are.
#ifndef WY_SEARCHES_H
#define WY_SEARCHES_H

#include "sense/look.h"

// Each kind lies in layers of its own, so a sense searches only for those that it could admit.
typedef enum SearchKind { SEARCH_STRANGERS, SEARCH_TEAMMATES, SEARCH_ITEMS, SEARCH_KINDS } SearchKind;

typedef struct Search {
    GridQuery query; // holds all that the senses can reach; without its centre, facing and layers
    uint32_t senses; // a bit for each
} Search;

// For some of a profile's senses.
typedef struct Searches {
    const Profile *profile;
    uint32_t senses;
    Search of[SEARCH_KINDS];
} Searches;

void wy_plan_searches(Searches *searches, const Profile *profile, uint32_t senses);

// The layers of a kind of search, for an observer in `own_layer`.
static inline uint32_t wy_search_layers(SearchKind kind, uint32_t own_layer) {
    uint32_t teammates = own_layer >= FIRST_TEAM_LAYER ? 1U << own_layer : 0;
    uint32_t items = 1U << ITEM_LAYER;
    return kind == SEARCH_STRANGERS   ? GRID_ALL_LAYERS & ~(teammates | items)
           : kind == SEARCH_TEAMMATES ? teammates
                                      : items;
}

#endif
