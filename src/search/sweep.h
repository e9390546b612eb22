// One searcher's turn, for the files that carry it out. If memory runs out, they say so in the atlas and do less.
#ifndef WY_SWEEP_H
#define WY_SWEEP_H

#include "search/search.h"
#include "sense/places.h"

// An area that a searcher may be able to see.
typedef struct Probe {
    AreaId area;
    uint32_t first_ray, ray_count;
    const Sense *sense; // NULL at its feet, where it needs no light
    PlaceInView view;
    double light;
} Probe;

struct SearchScratch {
    Atlas atlas;
    Flood flood;
    SortKeys keys;
    WY_ARRAY(Spot) spots;
    WY_ARRAY(Probe) probes;
    Indices areas;
    Rays rays;
    HostRays staging;
};

typedef struct Sweep {
    const Scene *scene;
    const Profile *profile;
    uint32_t slot;
    Vec3 position; // the searcher's
    Searcher *searcher;
    Search *search;
    SearchScratch *scratch;
    Atlas *atlas;
    SearchWork *work;
    float now; // seconds since the news
} Sweep;

// For this long after news, everyone makes for it.
#define FRESH_SECONDS 1.5

// A searcher has been to a place once it is this near.
#define ARM_LENGTH 1.25

static inline bool wy_sweep_fits(const Sweep *sweep, bool fits) {
    sweep->atlas->is_out_of_memory |= !fits;
    return fits;
}

// Allows for a position that is a body's middle, and not its feet.
static inline bool wy_is_within(const Sweep *sweep, Vec3 place, double distance) {
    Vec3 up = sweep->scene->up;
    return wy_level_distance(up, place, sweep->position) <= distance &&
           fabs(wy_dot(wy_sub(place, sweep->position), up)) < 1.5;
}

// How long the target needs for a length of the areas' graph, whose walks are a little longer than real ones.
static inline double wy_crossing_seconds(const Sweep *sweep, double length) {
    return 0.9 * length / sweep->search->speed;
}

// belief.c

// A page's `note` is one of these, or else NOTE_FIRST_SHEET plus the index of its sheet.
enum { NOTE_UNKNOWN, NOTE_NO_SHEET, NOTE_FIRST_SHEET };

void wy_find_sheet(const Sweep *sweep, uint32_t page);

// NULL if the belief has not reached its tile. It holds until the next spot is asked for.
static inline Spot *wy_spot_at(const Sweep *sweep, AreaId id) {
    if (wy_page_of(sweep->atlas, id)->note == NOTE_UNKNOWN) {
        wy_find_sheet(sweep, id >> 16);
    }
    uint32_t note = wy_page_of(sweep->atlas, id)->note;
    const Search *search = sweep->search;
    return note == NOTE_NO_SHEET
               ? NULL
               : &search->spots.items[search->sheets.items[note - NOTE_FIRST_SHEET].first + wy_area_index(id)];
}

// 1 more than the page of a sheet, which is then up to date with its tile; or 0.
uint32_t wy_open_sheet(const Sweep *sweep, uint32_t sheet);

// Has the belief come to an area that has a spot, at this time.
void wy_make_due(const Sweep *sweep, AreaId id, double arrival);

// Takes the belief up to now, starting it if need be.
void wy_spread_belief(const Sweep *sweep);

// For a belief that has all been seen empty: he was faster than they thought, and is beyond its edge if he can be.
void wy_widen_belief(const Sweep *sweep);

// clearing.c

// Rules out what the searcher sees, and finds what it should glance at.
void wy_look_around(const Sweep *sweep);

// goals.c

// Whether its goal has been seen, or has taken so long that it is given up.
bool wy_is_goal_spent(const Sweep *sweep);

// Sets the searcher's goal. Returns why the search must end for it instead, or WARY_REASON_NONE.
int32_t wy_choose_goal(const Sweep *sweep);

// When to give up a walk of this length that starts now.
static inline double wy_patience_for(const Sweep *sweep, double walk) {
    const double spare_seconds = 5, slowest_pace = 0.8;
    return sweep->scene->span.end + spare_seconds + walk / slowest_pace;
}

#endif
