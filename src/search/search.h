// Searches: the allies who take part in each, and the belief that they share of where their target could be.
//
// Nothing here reads where a target is: only the searchers' records, and the level. All runs on the calling thread.
#ifndef WY_SEARCH_H
#define WY_SEARCH_H

#include "ground/areas.h"
#include "mind/mind.h"

enum SpotFlag {
    SPOT_SUSPECT = 1, // the target could be here
    SPOT_DUE = 2,     // the belief spreads to it, and on from it, at `arrival`
    SPOT_REACHED = 4, // so `walk` holds
    SPOT_SEEN = 8,    // so `seen_at` holds
    SPOT_GLANCED = 16,
    SPOT_LIKELY = 32, // he could have come here by floor that nobody has seen, and so without slipping past a searcher
    SPOT_BEHIND = 64, // he would have had to double back at the origin
    ALL_SPOT_FLAGS = 127,
    SPOT_IN_LOOK = 128 // within one look only
};

// What a search believes of one area. Times are seconds since its news.
typedef struct Spot {
    Footprint footprint; // so that it can be drawn without the ground, and carried over when that changes
    float arrival, seen_at;
    float walk; // from the origin
    uint32_t flags;
} Spot;

// A tile's spots, one for each of its areas.
typedef struct Sheet {
    uint64_t fingerprint; // of those areas
    int32_t at[2];
    uint32_t first; // derived: the sheets' spots lie in the sheets' order
    uint32_t count;
    float due; // no spot of it is due before this
    uint32_t unused;
} Sheet;

enum SearchFlag {
    SEARCH_HUNTS = 1,   // it is for an actor, not a disturbance
    SEARCH_VISITED = 2, // someone has been to the origin, or cannot get there
    SEARCH_ON_PLANE = 4,
    ALL_SEARCH_FLAGS = 7
};

typedef struct Search {
    wary_id target; // an actor or an item of evidence; 0 for a stimulus without a source
    Vec3 origin;    // where the latest news put it
    Vec3f course;   // the way that it was seen to move, of unit length; or 0
    double news_time, uncertainty;
    double until;
    double speed, radius;
    double spread_at;
    double cell_size; // the ground's, when the sheets were made; 0 while the belief waits to start from the origin
    uint32_t stage, flags;
    uint32_t member_count;
    uint32_t unseen_cells,
        seen_cells; // derived: of the suspect spots that nobody has seen, and of those that somebody has
    wary_id members[WARY_MAX_SEARCHERS]; // oldest first; the rest are 0
    WY_ARRAY(Sheet) sheets;
    WY_ARRAY(Spot) spots;
} Search;

typedef struct Searches {
    WY_ARRAY(Search) all; // those past `count` keep their memory for the next
    uint32_t count;
} Searches;

enum SearcherFlag {
    SEARCHER_WAITS = 1,    // for its turn
    SEARCHER_HAS_GOAL = 2, // otherwise it makes for the origin
    SEARCHER_VISITS = 4,   // its goal is the origin
    SEARCHER_GLANCES = 8,
    ALL_SEARCHER_FLAGS = 15
};

// An observer's part in searches.
typedef struct Searcher {
    double heeded_time; // of the latest news that it has acted on or passed over
    Vec3 heeded_position;
    wary_id target; // its own record's
    double since;
    Vec3 goal;
    double chosen_at;
    double give_up_at; // on the goal or the visit; or without either, when it may next choose
    Vec3 glance;
    Vec3 was_at;   // at its latest turn
    Vec3f heading; // level, and of unit length or 0
    uint32_t heeded_stage;
    uint32_t search; // 1 more than its index, or 0
    uint32_t flags;
} Searcher;

// Or NULL.
static inline Searcher *wy_searcher_of(const Actors *actors, uint32_t slot) {
    uint32_t count;
    Searcher *searcher = wy_actor_list(actors, slot, LIST_SEARCHER, &count);
    return count > 0 ? searcher : NULL;
}

// The one that it takes part in, or NULL.
static inline Search *wy_search_of(const Searches *searches, const Actors *actors, uint32_t slot) {
    const Searcher *searcher = wy_searcher_of(actors, slot);
    return searcher && searcher->search ? &searches->all.items[searcher->search - 1] : NULL;
}

static inline Vec3 wy_searcher_goal(const Search *search, const Searcher *searcher) {
    return searcher->flags & SEARCHER_HAS_GOAL ? searcher->goal : search->origin;
}

static inline void wy_drop_goal(Searcher *searcher) {
    searcher->flags &= SEARCHER_WAITS;
    searcher->give_up_at = 0;
}

// Adds a spot to its search's counts of cells; or with a `sign` of -1, takes it out.
static inline void wy_count_spot(Search *search, const Spot *spot, int32_t sign) {
    uint32_t cells = (uint32_t)sign * wy_cell_count(spot->footprint);
    search->seen_cells += spot->flags & SPOT_SEEN ? cells : 0;
    search->unseen_cells += (spot->flags & (SPOT_SEEN | SPOT_SUSPECT)) == SPOT_SUSPECT ? cells : 0;
}

static inline void wy_flag_spot(Search *search, Spot *spot, uint32_t cleared, uint32_t set) {
    wy_count_spot(search, spot, -1);
    spot->flags = (spot->flags & ~cleared) | set;
    wy_count_spot(search, spot, 1);
}

// It starts again from the origin at the next turn.
static inline void wy_drop_belief(Search *search) {
    search->cell_size = 0;
    search->sheets.count = search->spots.count = search->unseen_cells = search->seen_cells = 0;
}

// Where he could be matters less once it is several seconds from the origin or against his course, and little if he
// would have had to slip past a searcher. What has been seen empty takes half a minute to regain that little, which
// keeps searchers from turning back.
static inline double wy_spot_weight(const Search *search, const Spot *spot, double seconds_since_news) {
    const double near_seconds = 7, far_weight = 0.3, unlikely = 0.1, behind = 0.25, seconds_to_regain = 30;
    if (!(spot->flags & SPOT_SUSPECT)) {
        return 0;
    }
    double far = spot->walk / (near_seconds * search->speed);
    double weight =
        (far_weight + (1 - far_weight) / (1 + far * far * far * far)) * (spot->flags & SPOT_LIKELY ? 1 : unlikely);
    weight *= spot->flags & SPOT_BEHIND ? behind : 1;
    return spot->flags & SPOT_SEEN
               ? weight * wy_clamp(seconds_since_news - spot->seen_at, 1, seconds_to_regain) / seconds_to_regain
               : weight;
}

// search_store.c

// Adds a blank one, or NULL.
Search *wy_add_search(const Allocator *allocator, Searches *searches);

// It has no members left. The last takes its place.
void wy_remove_search(Searches *searches, const Actors *actors, Search *search);

// Gives `to` room for all of `from`, after which the copy cannot fail.
bool wy_searches_reserve(const Allocator *allocator, Searches *to, const Searches *from);
void wy_searches_copy(Searches *to, const Searches *from);

// Gives back the memory of those that have ended.
void wy_searches_trim(const Allocator *allocator, Searches *searches);
void wy_searches_free(const Allocator *allocator, Searches *searches);

// parties.c

// The searches, and where their events go.
typedef struct Parties {
    const Scene *scene;
    Searches *searches;
    OutboxFn *outbox_of;
    void *context;
} Parties;

// An observer's mind, with the outbox for its events.
static inline Mind wy_party_mind(const Parties *parties, uint32_t slot) {
    return wy_mind_open(parties->scene, slot, parties->outbox_of(parties->context, slot));
}

// Reads an observer's records for news, and begins, joins, moves or ends its search. False if memory ran out.
bool wy_heed_news(const Parties *parties, uint32_t slot);

// Ends an observer's part, if it has one, with the event.
void wy_leave_search(Searches *searches, const Mind *mind, int32_t reason);

// Has it pass over all that it now knows. False if memory ran out.
bool wy_ignore_news(const Mind *mind);

// Whether a record is of someone or something that could be searched for, at any stage.
bool wy_is_worth_seeking(const Scene *scene, const Record *record);

// Whether a sense that looks has it in view or in reach.
bool wy_is_in_touch(const Profile *profile, const Record *record);

// sweep.c

typedef struct SearchScratch SearchScratch;

// What turns have done.
typedef struct SearchWork {
    uint64_t spreads, looks, goals, rays, areas;
} SearchWork;

// A searcher's turn: it spreads the belief, rules out what it sees, and chooses a goal if it needs one. `scratch`
// starts as NULL. False if memory ran out.
bool wy_take_search_turn(const Parties *parties, uint32_t slot, SearchScratch **scratch, SearchWork *work);
void wy_search_scratch_free(const Allocator *allocator, SearchScratch **scratch);

// What a searcher should look at now.
Vec3 wy_searcher_look(const Scene *scene, uint32_t slot, const Search *search);

#endif
