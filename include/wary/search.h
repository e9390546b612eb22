// Searches: where allies believe that someone who got away could be by now, and where each of them should go and look.
//
// A profile's `search` block turns them on. They go by what the searchers perceived or were told, never by the truth.
// The host walks its guards; wary only says where to.
#ifndef WARY_SEARCH_H
#define WARY_SEARCH_H

#include "wary/base.h"

WARY_BEGIN

// One observer's part in a search. All is 0 unless it is `active`.
typedef struct wary_search {
    wary_id target;     // its own record of whom it seeks, or of what disturbed it; it may have forgotten that since
    wary_id leader;     // the searcher who has been in it longest, which is the same for all who share the belief
    double position[3]; // where to go
    double look[3];     // what to look at: the way ahead, or a place beside it
    double origin[3];   // where the latest news put the target
    double news_time;
    double since;        // when this observer joined
    double until;        // when the search is given up, if there is no more news
    double suspect_area; // square metres where the target could be, and which nobody has seen since the news
    double seen_area;    // square metres that somebody has
    int32_t active;      // flag
    int32_t stage;       // enum wary_stage: how alarming the news was
    uint32_t searchers;
    int32_t reserved;
} wary_search;

// For each of `count` observers, with or without a `search` block.
WARY_API wary_status wary_searches_read(const wary_world *world, const wary_id *observers, uint32_t count,
                                        wary_search *searches, uint32_t stride);

// A piece of floor that a search has spread to.
typedef struct wary_belief {
    double position[3];
    double area;    // square metres
    double weight;  // from 0 to 1: how well worth a look it is; 0 while the target cannot be there
    double seen_at; // when a searcher last saw it empty; WARY_UNSET if none has
} wary_belief;

// The belief that an observer shares. There is none unless it is searching.
WARY_API wary_status wary_search_belief(const wary_world *world, wary_id observer, wary_belief *beliefs,
                                        uint32_t stride, uint32_t capacity, uint32_t *count);

// Calls an observer off its search, if it has one. It starts no other until it has fresh news.
WARY_API wary_status wary_search_stop(wary_world *world, wary_id observer);

WARY_END

#endif
