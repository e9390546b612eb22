// From observers to sightings: the grid gives each one's neighbours, and every test short of a ray narrows them down.
// A sighting takes its rays' answer from the last step's pair if that still holds.
#include "mind/prefetch.h"
#include "sense/searches.h"
#include "sense/sight.h"

// How many neighbours, and observers, ahead their memory is fetched. A longer burst of fetches would be dropped.
enum { NEIGHBOURS_AHEAD = 8, OBSERVERS_AHEAD = 2 };

// Neighbours come in much the same order in every step, so a pair is seldom further than this from the last one found.
enum { MOST_PROBES = 32 };

// An observer that looks in this step.
typedef struct Viewer {
    uint32_t slot;
    uint32_t end_query; // its queries end here
} Viewer;

typedef struct Batch {
    GridBatch queries;
    uint16_t senses[GRID_BATCH]; // by query
    Viewer viewers[GRID_BATCH];
    uint32_t viewer_count;
} Batch;

// The searches of a few profiles, by a hash, since neighbouring slots mostly share one.
enum { KEPT_SEARCHES = 4 };

static void add_queries(const Lookout *lookout, Batch *batch, const Searches *searches, const Body *body,
                        uint32_t present) {
    uint32_t own_layer = wy_layer_of(lookout->layers, body);
    for (int kind = 0; kind < SEARCH_KINDS; kind++) {
        uint32_t layers = wy_search_layers((SearchKind)kind, own_layer) & present;
        if (searches->of[kind].senses && layers) {
            GridQuery query = searches->of[kind].query;
            query.center = body->position;
            query.facing = body->facing;
            query.layers = layers;
            batch->senses[batch->queries.count] = (uint16_t)searches->of[kind].senses;
            wy_grid_put(&batch->queries, batch->queries.count++, &query);
        }
    }
}

// Returns the first slot that it did not take.
static uint32_t fill_batch(const Lookout *lookout, Batch *batch, uint32_t slot, uint32_t end) {
    const Scene *scene = lookout->scene;
    uint32_t present = wy_grid_layers(scene->grid);
    Searches kept[KEPT_SEARCHES];
    for (uint32_t i = 0; i < KEPT_SEARCHES; i++) {
        kept[i].profile = NULL;
    }
    batch->queries.count = batch->viewer_count = 0;
    for (; slot < end && batch->queries.count + SEARCH_KINDS <= GRID_BATCH && batch->viewer_count < GRID_BATCH;
         slot++) {
        if (!lookout->due[slot]) {
            continue;
        }
        const Body *body = wy_body(scene, slot);
        const Profile *profile = wy_profile_of(scene, body);
        uint32_t senses = lookout->due[slot] & wy_looking_senses(profile);
        Searches *searches = &kept[(body->profile + senses % 3) % KEPT_SEARCHES];
        if (searches->profile != profile || searches->senses != senses) {
            wy_plan_searches(searches, profile, senses);
        }
        add_queries(lookout, batch, searches, body, present);
        batch->viewers[batch->viewer_count++] = (Viewer){slot, batch->queries.count};
        wy_prefetch_refs(scene, slot);
    }
    return slot;
}

// One observer's pairs of the last step.
typedef struct OldPairs {
    const CachedPair *first, *end;
    const CachedPair *next; // where to look first
} OldPairs;

// Goes through the old pairs up to this observer's, which it returns, and keeps those whose senses do not look now.
WY_INLINE OldPairs carry_pairs(Lookout *lookout, uint32_t observer) {
    const CachedPair *pair = lookout->old_pairs.items + lookout->next_old_pair;
    const CachedPair *end = lookout->old_pairs.items + lookout->old_pairs.count;
    const CachedPair *first = pair;
    for (; pair < end && pair->observer <= observer; pair++) {
        first += pair->observer < observer;
        // One that is idle for longer is dropped, before an odometer can wrap around to its limit.
        if (!(lookout->due[pair->observer] >> pair->sense & 1) && pair->idle_steps < UINT8_MAX) {
            CachedPair *kept = &lookout->pairs.items[lookout->pairs.count++];
            *kept = *pair;
            kept->idle_steps++;
        }
    }
    lookout->next_old_pair = (uint32_t)(pair - lookout->old_pairs.items);
    return (OldPairs){first, pair, first};
}

WY_INLINE const CachedPair *find_old_pair(OldPairs *old, uint32_t target, uint32_t sense) {
    const CachedPair *pair = old->next;
    for (ptrdiff_t left = old->end - old->first < MOST_PROBES ? old->end - old->first : MOST_PROBES; left > 0;
         left--, pair++) {
        pair = pair == old->end ? old->first : pair;
        if (pair->target == target && pair->sense == sense) {
            old->next = pair + 1;
            return pair;
        }
    }
    return NULL;
}

WY_INLINE void pair_up(Lookout *lookout, OldPairs *old, Sighting *sighting) {
    const Travel *travel = lookout->travel;
    const CachedPair *before = find_old_pair(old, sighting->target, sighting->sense->index);
    CachedPair *pair = &lookout->pairs.items[lookout->pairs.count++];
    if (before) {
        *pair = *before;
        pair->idle_steps = 0;
    } else {
        *pair = (CachedPair){.observer = sighting->observer,
                             .target = sighting->target,
                             .observer_limit = travel->odometers.items[sighting->observer],
                             .sense = (uint8_t)sighting->sense->index};
    }
    bool holds = wy_is_before_limit(travel, pair->observer, pair->observer_limit) &
                 wy_is_before_limit(travel, pair->target, pair->target_limit);
    sighting->visible = pair->visible;
    pair->is_margin_unused &= !holds;
    lookout->recasts.items[lookout->recasts.count] = (Recast){lookout->sightings.count - 1, lookout->pairs.count - 1};
    lookout->recasts.count += !holds;
}

WY_INLINE void try_neighbour(Lookout *lookout, OldPairs *old, const Profile *profile, Pairing pairing,
                             uint32_t senses) {
    const Scene *scene = lookout->scene;
    uint32_t relation = wy_regard(scene, pairing.observer, pairing.target).relation;
    Vec3 way = wy_sub(pairing.target_body->position, wy_body(scene, pairing.observer)->position);
    double distance = wy_length(way);
    for (; senses; senses &= senses - 1) {
        const Sense *sense = pairing.sense = &profile->senses[wy_lowest_bit(senses)];
        Finding finding;
        if (wy_admission_fault_as(&pairing, relation, true) || !wy_reaches_along(&pairing, way, distance, &finding)) {
            continue;
        }
        Sighting *sighting = &lookout->sightings.items[lookout->sightings.count++];
        *sighting = (Sighting){.sense = sense,
                               .observer = pairing.observer,
                               .target = pairing.target,
                               .distance = distance,
                               .raw = finding.strength * finding.lit,
                               .visible = 1};
        if (finding.needs_rays) {
            sighting->ray_count = (uint8_t)pairing.target_body->point_count;
            pair_up(lookout, old, sighting);
        }
    }
}

WY_INLINE void prefetch_neighbour(const Scene *scene, uint32_t slot) {
    WY_PREFETCH(wy_body(scene, slot));
    WY_PREFETCH(wy_look(scene, slot));
}

static void try_neighbours(Lookout *lookout, const Batch *batch) {
    const Scene *scene = lookout->scene;
    const uint32_t *targets = lookout->nearby.items;
    const uint32_t *askers = lookout->askers.items;
    uint32_t count = lookout->nearby.count;
    for (uint32_t i = 0; i < count && i < NEIGHBOURS_AHEAD; i++) {
        prefetch_neighbour(scene, targets[i]);
    }
    for (uint32_t v = 0, i = 0; v < batch->viewer_count; v++) {
        Viewer viewer = batch->viewers[v];
        if (v + OBSERVERS_AHEAD < batch->viewer_count) {
            wy_prefetch_contacts(scene, batch->viewers[v + OBSERVERS_AHEAD].slot);
        }
        const Profile *profile = wy_profile_of(scene, wy_body(scene, viewer.slot));
        OldPairs old = carry_pairs(lookout, viewer.slot);
        for (; i < count && askers[i] < viewer.end_query; i++) {
            prefetch_neighbour(scene, targets[i + NEIGHBOURS_AHEAD < count ? i + NEIGHBOURS_AHEAD : i]);
            Pairing pairing = {scene, NULL, viewer.slot, targets[i], wy_body(scene, targets[i])};
            try_neighbour(lookout, &old, profile, pairing, batch->senses[askers[i]]);
        }
    }
}

static bool make_room(Lookout *lookout, const Batch *batch, uint32_t end) {
    const Allocator *allocator = wy_allocator(lookout->scene);
    uint32_t senses = 0;
    for (uint32_t query = 0; query < batch->queries.count; query++) {
        senses |= batch->senses[query];
    }
    uint64_t most = 0;
    for (; senses; senses &= senses - 1) {
        most += lookout->nearby.count;
    }
    uint32_t old_end = lookout->next_old_pair;
    for (uint32_t stride = 64;
         old_end < lookout->old_pairs.count && lookout->old_pairs.items[old_end].observer < end;) {
        old_end += stride;
    }
    return WY_RESERVE_MORE(allocator, lookout->sightings, most) && WY_RESERVE_MORE(allocator, lookout->recasts, most) &&
           WY_RESERVE_MORE(allocator, lookout->pairs, most + old_end - lookout->next_old_pair + 1);
}

bool wy_find_sightings(Lookout *lookout, uint32_t *next, uint32_t end) {
    Batch batch;
    *next = fill_batch(lookout, &batch, *next, end);
    if (!wy_grid_query_batch(lookout->scene->grid, &batch.queries, &lookout->nearby, &lookout->askers) ||
        !make_room(lookout, &batch, *next)) {
        return false;
    }
    try_neighbours(lookout, &batch);
    carry_pairs(lookout, *next - 1);
    return true;
}
