// A selector's candidates: who passes its filters, with what score, and in what order. Ranking changes nothing, so
// the same code serves the step, wary_candidates() and explanations.
#ifndef WY_RANK_H
#define WY_RANK_H

#include "actor/rays.h"
#include "select/choosing.h"
#include "select/tests.h"

typedef struct Candidate {
    const Record *record;
    double score;
    double value;           // of the test in hand, or WARY_UNSET
    wary_candidate *detail; // or NULL
    uint32_t tier;          // a higher one beats any score: its enum wary_urgency, or else 1 for dominance
} Candidate;

// Scratch for one ranking at a time.
typedef struct Ranker {
    WY_ARRAY(Candidate) candidates;
    WY_ARRAY(wary_id) targets;
    WY_ARRAY(double) scores;
    uint32_t room; // in each of the three
    uint64_t rays;
} Ranker;

typedef struct Ranking {
    const Mind *mind;
    const Selector *selector;
    Ranker *ranker;
    double now;
    wary_candidate *details; // NULL, or one for each record, which get every test's numbers
} Ranking;

void wy_ranker_free(const Allocator *allocator, Ranker *ranker);

// Room for these from the start, or the first observer to know so many would allocate in mid-game.
enum { USUAL_RECORDS = 16 };

static inline bool wy_ranker_reserve(const Allocator *allocator, Ranker *ranker, uint32_t records) {
    uint32_t room = records > USUAL_RECORDS ? records : USUAL_RECORDS;
    if (room > ranker->room && WY_RESERVE(allocator, ranker->candidates, room) &&
        WY_RESERVE(allocator, ranker->targets, room) && WY_RESERVE(allocator, ranker->scores, room)) {
        ranker->room = room;
    }
    return room <= ranker->room;
}

// Fills the ranker's candidates, in no order.
void wy_score_candidates(const Ranking *ranking);

// Whether `a` ranks before `b`. Ties go to the current target, then to the actor created first.
bool wy_outranks(const Ranking *ranking, const Candidate *a, const Candidate *b);

// Sorts the candidates, and returns how many from the first the selector's `pick` chooses among.
uint32_t wy_sort_candidates(const Ranking *ranking);

// Whether a record passes the tests that filter. `detail` may be NULL.
bool wy_passes_tests(const Ranking *ranking, const Record *record, wary_candidate *detail);

// choose.c

Obstacle wy_switch_obstacle(const Ranking *ranking, const Candidate *current, const Candidate *challenger);

// The candidate for a target, or NULL.
const Candidate *wy_find_candidate(const Ranker *ranker, wary_id target);

// Makes `chosen`, which may be NULL, the selector's target, with its score and whether to engage, and gives its events.
void wy_choose(const Ranking *ranking, const Candidate *chosen);

// Runs the selectors that are due at the end of the step, or whose target was dropped, and gives their events.
void wy_run_selectors(const Mind *mind, Ranker *ranker);

#endif
