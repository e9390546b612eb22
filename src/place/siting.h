// Places: generating candidates on the ground, testing and ranking them, and holding on to the one that is chosen.
//
// Threats are where the observer remembers them. All runs on the calling thread.
#ifndef WY_SITING_H
#define WY_SITING_H

#include "actor/rays.h"
#include "ground/areas.h"
#include "mind/mind.h"
#include "select/choosing.h"

enum HoldFlag {
    HOLD_WAITS = 1, // for its turn
    HOLD_PLACED = 2,
    ALL_HOLD_FLAGS = 3
};

// The state of one of an observer's places.
typedef struct Hold {
    Vec3 position;
    double score, chosen_at;
    double due; // when it next runs
    wary_name name;
    uint32_t flags, draws, unused;
} Hold;

// Or NULL.
static inline Hold *wy_hold_of(const Actors *actors, uint32_t slot, wary_name name) {
    uint32_t count;
    Hold *holds = wy_actor_list(actors, slot, LIST_HOLDS, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (holds[i].name == name) {
            return &holds[i];
        }
    }
    return NULL;
}

// The same, but NULL unless it has a place.
static inline const Hold *wy_held_place(const Actors *actors, uint32_t slot, wary_name name) {
    const Hold *hold = wy_hold_of(actors, slot, name);
    return hold && (hold->flags & HOLD_PLACED) ? hold : NULL;
}

typedef struct Threat {
    wary_id actor; // or 0
    Vec3 position;
    Vec3 facing; // as last seen, or 0
} Threat;

// What a place is asked about.
typedef struct Situation {
    const Scene *scene;
    const Place *place;
    uint32_t slot;
    Vec3 center;
    Threat threats[MOST_THREATS]; // the target first
    uint32_t threat_count;
    const Hold *held;     // or NULL
    const double *points; // more candidates, in the host's units
    uint32_t point_count;
} Situation;

// What it lacks to run.
typedef enum Lack { LACKS_NOTHING, LACKS_THREAT, LACKS_CENTER } Lack;

// situation.c

// Fills in the threats that the actor remembers, which are none without a profile.
void wy_recall_threats(Situation *situation, const Selector *selector);

// `given` is in the host's units, and may be NULL.
Lack wy_find_center(Situation *situation, const double *given);

// All of it, for one of an observer's own places.
Lack wy_size_up(const Mind *mind, const Place *place, Situation *situation);

// ranking.c

typedef struct Site {
    Vec3 position;
    double walk;
    double score; // of the tests so far
    double value; // of the test in hand
    AreaId area;
    uint8_t rejection; // enum wary_place_rejection
    int8_t failed_test;
    bool is_held;
} Site;

typedef struct SiteDetail {
    double values[WARY_MAX_TESTS], contributions[WARY_MAX_TESTS];
} SiteDetail;

// Scratch for one ranking at a time, and its result.
typedef struct Siting {
    WY_ARRAY(Site) sites;
    WY_ARRAY(SiteDetail) details; // by site, if they were asked for
    SortKeys ranked;              // the accepted sites that were scored, best first
    uint32_t pool;                // how many of those the pick chooses among
    uint64_t ray_count, work;

    Atlas atlas;
    Flood flood, threat_flood;
    SortKeys waiting;
    Indices batch, unseen;
    WY_ARRAY(Vec3) claims;
    WY_ARRAY(Vec3) allies;
    Rays rays;
    HostRays staging;
} Siting;

typedef enum Thoroughness {
    RANK_TO_CHOOSE, // only what could be picked, or could take over from the held place
    RANK_TO_REPORT, // the same, with details
    RANK_EVERYTHING // with details
} Thoroughness;

// False if memory ran out.
bool wy_rank_sites(Siting *siting, const Situation *situation, Thoroughness thoroughness);

// The held place among the ranked, or NULL.
const SortKey *wy_ranked_hold(const Siting *siting);

void wy_siting_free(const Allocator *allocator, Siting *siting);

// holding.c

// What stands between a challenger and the held place.
Obstacle wy_hold_obstacle(const Situation *situation, double held_score, double challenger_score);

// The site that the rules of picking and switching choose, or NULL. `draws` counts the random picks.
const Site *wy_pick_site(const Siting *siting, const Situation *situation, uint32_t *draws);

// Runs one of an observer's places, which has a hold, and gives its event. False if memory ran out.
bool wy_run_place(const Mind *mind, const Place *place, Siting *siting);

// Leaves a hold without a place, with an event if it had one.
void wy_let_go(const Mind *mind, Hold *hold);

#endif
