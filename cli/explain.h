// Why one observer does or does not perceive one target, gathered once and printed as text or as JSON.
#ifndef EXPLAIN_H
#define EXPLAIN_H

#include "cli.h"

typedef struct Ranking {
    wary_candidate *candidates;
    uint32_t count;
} Ranking;

typedef struct PlaceRanking {
    wary_place_candidate *candidates;
    uint32_t count;
} PlaceRanking;

typedef struct Explanation {
    Session *session;
    wary_id observer;
    wary_id target;
    const wary_profile_def *profile;
    wary_sense_report senses[WARY_MAX_SENSES];
    wary_lamp_report *lamps; // those that reach the target
    uint32_t lamp_count;
    wary_meter_report meter;
    wary_selector_report selectors[WARY_MAX_SELECTORS];
    Ranking rankings[WARY_MAX_SELECTORS];
    uint32_t sense_count;
    uint32_t selector_count;
    wary_search search;
    PlaceRanking places[WARY_MAX_PLACES];
    char *plans; // the search and the places, as lines of text
} Explanation;

void explain_print_json(const Explanation *explanation);

#endif
