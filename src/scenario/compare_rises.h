// The rises of stage in two runs of the same movements, and which of them are the same rise at another time.
#ifndef WY_SCENARIO_COMPARE_RISES_H
#define WY_SCENARIO_COMPARE_RISES_H

#include "file/arena.h"
#include "file/string_map.h"
#include "wary/file.h"

typedef enum Run { RUN_BEFORE, RUN_AFTER } Run;

// One observer's dealings with one target, in both runs.
typedef struct Dealings {
    const char *observer;
    const char *target;
    uint32_t episode;                // goes up whenever neither run is left with a stage
    uint32_t latest[WARY_AWARE + 1]; // by stage: the number of the latest rise to it, from 1
} Dealings;

// One run's rise to one stage.
typedef struct Rise {
    double time;
    uint64_t step;     // the world's count
    uint32_t stretch;  // how often the game had gone back to a save
    uint32_t dealings; // an index
    uint32_t episode;
    uint32_t unknown;  // the target's wary_unknown_number()
    uint32_t previous; // the number of the rise before it, in either run, of the same two to the same stage
    uint32_t partner;  // the number of the same rise in the other run; 0 if it has none
    int32_t stage;
    Run run;
    bool shared; // the other run was at this stage or above when the step ended
    bool passed; // the meter jumped past this stage
} Rise;

typedef struct Comparison {
    Arena arena; // holds the names; its allocator is the arrays' too
    StringMap numbers_by_names;
    WY_ARRAY(Dealings) dealings;
    WY_ARRAY(Rise) rises; // in the order played
    Indices changes;      // the rises to report
    uint32_t stretch;
} Comparison;

// The dealings of these two, which are added if they are new; NULL if memory runs out. The next call may move them.
Dealings *wy_dealings_of(Comparison *comparison, const char *observer, const char *target);
// Fills in the rise's place among the others. False if memory runs out.
bool wy_add_rise(Comparison *comparison, Dealings *dealings, Rise rise);
// Takes back the rises from this step on, which the game is about to play again.
void wy_undo_rises(Comparison *comparison, uint64_t step);
// Pairs the rises up, and lists those that differ. False if memory runs out.
bool wy_find_changes(Comparison *comparison);
wary_change wy_change_at(const Comparison *comparison, uint32_t index);
void wy_release_comparison(Comparison *comparison);

#endif
