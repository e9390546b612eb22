// Why one observer does or does not perceive one target, gathered once and printed as text or as JSON.
#ifndef EXPLAIN_H
#define EXPLAIN_H

#include "recording.h"

typedef struct Ranking {
    wary_candidate *candidates;
    uint32_t count;
    bool unanswered;
} Ranking;

typedef struct PlaceRanking {
    wary_place_candidate *candidates;
    uint32_t count;
    bool unanswered;
} PlaceRanking;

// The latest of a replay's recent steps in which one sense could be explained.
typedef struct LastAnswer {
    wary_sense_report report;
    double time;
    uint32_t step; // 0 if there was none
} LastAnswer;

// The parts that a replay could not give, as they take a ray or a function that the game never answered.
typedef struct Unanswered {
    bool senses, noises, lamps, meter, selectors, plans;
} Unanswered;

typedef struct Explanation {
    Session *session;
    wary_id observer;
    wary_id target;
    const wary_profile_def *profile;
    wary_sense_report senses[WARY_MAX_SENSES];
    wary_lamp_report *lamps; // those that reach the target
    uint32_t lamp_count;
    wary_noise_report *noises;
    uint32_t noise_count;
    wary_meter_report meter;
    wary_selector_report selectors[WARY_MAX_SELECTORS];
    Ranking rankings[WARY_MAX_SELECTORS];
    uint32_t sense_count;
    uint32_t selector_count;
    wary_search search;
    PlaceRanking places[WARY_MAX_PLACES];
    char *plans; // the search and the places, as lines of text
    Unanswered unanswered;
    LastAnswer last_answers[WARY_MAX_SENSES];
    Tuning tuning;
} Explanation;

// ---- explain_replay.c

// Goes to the moment that --at or --step gives in a recording, and notes the senses' answers on the way there.
bool explain_find_moment(Explanation *explanation);
// For a sense that is unanswered now, what it last made of the target; else NULL.
const LastAnswer *explain_last_answer(const Explanation *explanation, uint32_t sense);

// ---- explain_json.c

void explain_print_json(Explanation *explanation);

#endif
