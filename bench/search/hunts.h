// Seeded hunts: guards who are told where a thief was, and have a minute to see him.
#ifndef BENCH_HUNTS_H
#define BENCH_HUNTS_H

#include "arena.h"

enum { MOST_HUNTERS = 6 };

typedef enum Method {
    METHOD_LAST_POSITION, // go there, and look round
    METHOD_RANDOM_SPOTS,  // in a disc that grows at the thief's speed
    METHOD_GOALS_ONLY,    // go to `search.position`, and face the way that they walk, as the rivals do
    METHOD_SEARCH,        // and face `search.look`
    METHODS
} Method;

typedef enum Quarry {
    HIDER, // runs to the least exposed of 8 places within a walk of 25 m that lie away from the guards
    RUNNER // knows where the guards are, and each second makes for where he is furthest from them on foot
} Quarry;

// Is shown each step of a hunt, and the seconds that wary took for it.
typedef void HuntWatcher(void *context, const Arena *arena, const Runner *guards, const Runner *thief, double seconds);

typedef struct Hunt {
    Method method;
    Quarry quarry;
    uint32_t guards;
    uint32_t steps_a_second;
    HuntWatcher *watch; // or NULL
    void *context;
} Hunt;

typedef struct HuntScore {
    uint32_t hunts, found;
    uint32_t turns_back; // by more than 120 degrees, from one metre of a guard's walk to the next
    double guard_seconds;
} HuntScore;

// Plays the hunt of this seed, which starts alike for every method, and adds it to the score.
void play_hunt(Arena *arena, const Hunt *hunt, uint64_t seed, HuntScore *score);

static inline double percent_found(const HuntScore *score) {
    return 100.0 * score->found / score->hunts;
}

static inline double turns_back_a_minute(const HuntScore *score) {
    return 60 * score->turns_back / score->guard_seconds;
}

#endif
