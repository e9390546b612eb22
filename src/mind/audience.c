// Finding whom a sender tells. With a limit on recipients, the search covers little more ground than they stand on, so
// that a call in a dense crowd costs what it does in a thin one.
#include "mind/relay.h"

// The search starts within the first of these distances, and jumps to the whole radius once it is past the second.
static const double USUAL_REACH = 32, WIDEST_REACH = 4096;
static const double LEAST_REACH = 0.25;

static bool find_friends(const Mind *sender, double radius, Indices *friends) {
    const Scene *scene = sender->scene;
    if (!wy_actors_within(scene, wy_body(scene, sender->slot)->position, radius, friends)) {
        return false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < friends->count; i++) {
        uint32_t slot = friends->items[i];
        if (slot != sender->slot && wy_is_perceiving(wy_body(scene, slot)) &&
            wy_regard(scene, sender->slot, slot).relation == WARY_FRIENDLY) {
            friends->items[kept++] = slot;
        }
    }
    friends->count = kept;
    return true;
}

// A distance that holds somewhat more than `most` actors, if the ground is crowded. It changes speed alone.
static double first_reach(const Mind *sender, double radius, uint32_t most, Indices *scratch) {
    const Scene *scene = sender->scene;
    if (most == 0 || !scene->grid_is_fresh || !scene->shortcuts) {
        return radius;
    }
    double reach = wy_min(radius, USUAL_REACH);
    GridQuery ball = wy_grid_ball(wy_body(scene, sender->slot)->position, reach);
    double wanted = 1.5 * most + 4;
    if (wy_grid_query(scene->grid, &ball, scratch) && scratch->count > wanted) {
        reach = wy_min(wy_max(reach * sqrt(wanted / scratch->count), LEAST_REACH), reach);
    }
    return reach;
}

// Ties go to the actor created first.
static bool keep_nearest(const Mind *sender, uint32_t most, Audience *audience) {
    const Scene *scene = sender->scene;
    Indices *slots = &audience->slots;
    if (!WY_RESERVE(wy_allocator(scene), audience->by_distance, 2 * (uint64_t)slots->count)) {
        return false;
    }
    SortKey *keys = audience->by_distance.items, *shuffled = keys + slots->count;
    for (uint32_t i = 0; i < slots->count; i++) {
        uint32_t slot = slots->items[i];
        double distance = wy_distance(wy_body(scene, slot)->position, wy_body(scene, sender->slot)->position);
        keys[i] = shuffled[i] = (SortKey){wy_sort_bits(distance), (uint32_t)wy_traits(scene, slot)->serial, slot};
    }
    SortKey first_left_out = wy_select(shuffled, slots->count, most);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < slots->count; i++) {
        slots->items[kept] = keys[i].index;
        kept += wy_key_before(keys[i], first_left_out);
    }
    slots->count = kept;
    return true;
}

static bool find_within(const Mind *sender, Reach reach, double within, Audience *audience) {
    return find_friends(sender, within, &audience->slots) &&
           (!reach.shouts || wy_keep_in_earshot(sender, reach.radius, audience));
}

bool wy_find_audience(const Mind *sender, Reach reach, Audience *audience) {
    double within = first_reach(sender, reach.radius, reach.most, &audience->slots);
    bool fits = find_within(sender, reach, within, audience);
    while (fits && audience->slots.count < reach.most && within < reach.radius) {
        within = within < WIDEST_REACH ? wy_min(1.5 * within, reach.radius) : reach.radius;
        fits = find_within(sender, reach, within, audience);
    }
    return fits &&
           (reach.most == 0 || audience->slots.count <= reach.most || keep_nearest(sender, reach.most, audience));
}

void wy_audience_free(const Allocator *allocator, Audience *audience) {
    WY_RELEASE(allocator, audience->slots);
    WY_RELEASE(allocator, audience->by_distance);
    WY_RELEASE(allocator, audience->rays);
    WY_RELEASE(allocator, audience->staging);
    WY_RELEASE(allocator, audience->ways);
}
