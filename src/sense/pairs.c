// From observers to sightings: the grid gives their neighbours, and every test short of a ray narrows those down. A
// sighting takes its rays' answer from the last step's pair if that still holds.
//
// The neighbours of a batch are tested in one flat loop. A loop of one or two turns for each observer would be
// mispredicted every time, which costs more than the work itself.
#include "mind/prefetch.h"
#include "sense/searches.h"
#include "sense/sight.h"

// How many neighbours, and old pairs, ahead their memory is fetched. A longer burst of fetches would be dropped.
enum { NEIGHBOURS_AHEAD = 8, PAIRS_AHEAD = END_PAIRS - 1 };

// Whose a query is, and for which senses.
typedef struct Asker {
    const Sense *senses; // the profile's
    uint32_t slot;
    uint32_t bits;
} Asker;

typedef struct Batch {
    GridBatch queries;
    Asker askers[GRID_BATCH];
    uint32_t all_senses;
} Batch;

// The plans of a few profiles are kept, by a hash, since neighbouring slots mostly share one.
enum { KEPT_PLANS = 4 };

// Returns the first slot that it did not take.
static uint32_t fill_batch(const Lookout *lookout, Batch *batch, uint32_t slot, uint32_t end) {
    const Scene *scene = lookout->scene;
    const Body *bodies = scene->actors->bodies.items;
    SearchPlan plans[KEPT_PLANS];
    uint32_t plan_keys[KEPT_PLANS] = {0};
    SearchPlan *plan = plans;
    uint32_t last_key = 0;
    uint32_t count = 0;
    batch->all_senses = 0;
    for (; slot < end && count + SEARCH_KINDS <= GRID_BATCH; slot++) {
        uint32_t due = lookout->due[slot];
        if (!due) {
            continue;
        }
        const Body *body = &bodies[slot];
        uint32_t key = (uint32_t)body->profile << 16 | due;
        if (key != last_key) {
            uint32_t kept = (body->profile + due % 3) % KEPT_PLANS;
            plan = &plans[kept];
            if (plan_keys[kept] != key) {
                wy_plan_searches(plan, wy_profile_of(scene, body), due, wy_grid_layers(scene->grid));
                batch->all_senses |= due;
            }
            last_key = plan_keys[kept] = key;
        }
        uint32_t own_layer = lookout->points[slot].layer;
        for (const Search *search = plan->searches, *last = search + plan->count; search < last; search++) {
            GridQuery query = search->query;
            query.center = body->position;
            query.facing = body->facing;
            query.layers = search->layers[own_layer];
            batch->askers[count] = (Asker){plan->senses, slot, search->senses};
            wy_grid_put(&batch->queries, count++, &query);
        }
    }
    batch->queries.count = count;
    return slot;
}

// Where the flat loop reads and writes. It is a local, so that the compiler can keep it in registers.
typedef struct Cursor {
    const Shard *shard;
    const CachedPair *old; // the pair that the next sighting most likely had
    CachedPair *pair;
    Sighting *sighting;
    uint32_t *recast;
    uint64_t pair_count, ray_count;
} Cursor;

// Passes the old pairs of the observers up to `last`, and keeps those whose senses do not look in this step.
static CachedPair *carry_pairs(Lookout *lookout, CachedPair *next, uint32_t last) {
    const CachedPair *old = lookout->old_pairs.items + lookout->next_old_pair;
    for (; old->observer <= last; old++) {
        // One that is idle for longer is dropped, before an odometer can wrap around to its limit.
        bool is_kept = !(lookout->due[old->observer] >> old->sense & 1) & (old->idle_steps < UINT8_MAX);
        *next = *old;
        next->idle_steps++;
        next += is_kept;
    }
    lookout->next_old_pair = (uint32_t)(old - lookout->old_pairs.items);
    return next;
}

// In a dense crowd, a longer search would cost more than the rays that it might save.
enum { MOST_PROBES = 48 };

// Looks for a pair that was not where the last one found led; NULL if it is new. It starts near `guess`.
WY_OUT_OF_LINE const CachedPair *search_old_pairs(const Lookout *lookout, const CachedPair *guess, uint32_t observer,
                                                  uint32_t target, uint32_t sense) {
    const CachedPair *first = lookout->old_pairs.items;
    while (guess->observer < observer) {
        guess++;
    }
    for (uint32_t back = 0; back < MOST_PROBES / 2 && guess > first && guess[-1].observer >= observer; back++) {
        guess--;
    }
    for (uint32_t probes = 0; probes < MOST_PROBES && guess->observer <= observer; probes++, guess++) {
        if (guess->observer == observer && guess->target == target && guess->sense == sense) {
            return guess;
        }
    }
    return NULL;
}

// Gives the sighting its pair, and returns whether the pair's answer holds.
WY_INLINE bool take_pair(Lookout *lookout, Cursor *cursor, const Travel *travel, const Pairing *pairing) {
    uint32_t observer = pairing->observer, target = pairing->target, sense = pairing->sense->index;
    const CachedPair *old = cursor->old;
    if ((old->observer != observer) | (old->target != target) | (old->sense != sense)) {
        old = search_old_pairs(lookout, old, observer, target, sense);
    }
    if (lookout->has_idle_pairs) {
        cursor->pair = carry_pairs(lookout, cursor->pair, observer);
    }
    CachedPair *pair = cursor->pair++;
    if (!old) {
        *pair = (CachedPair){.observer = observer,
                             .target = target,
                             .observer_limit = travel->odometers.items[observer],
                             .sense = (uint8_t)sense};
        return false;
    }
    bool holds = wy_is_before_limit(travel, observer, old->observer_limit) &
                 wy_is_before_limit(travel, target, old->target_limit);
    *pair = *old;
    pair->idle_steps = 0;
    pair->is_margin_unused &= !holds;
    cursor->old = old + 1;
    return holds;
}

// The record that a pair pointed to, and the reference to it, which refreshing the contact will need.
WY_INLINE void prefetch_record(const Shard *shard, const CachedPair *pair) {
    wy_prefetch_record(shard->records.store.bytes + (pair->visible > 0 ? pair->record_offset : 0));
    WY_PREFETCH((const RecordRef *)wy_list_items(shard, LIST_RECORDS, pair->observer) + pair->place);
}

WY_INLINE void add_sighting(Lookout *lookout, Cursor *cursor, const Travel *travel, const Pairing *pairing,
                            double distance, const Finding *finding) {
    bool is_answered = take_pair(lookout, cursor, travel, pairing) | !finding->needs_rays;
    const CachedPair *pair = cursor->pair - 1;
    prefetch_record(cursor->shard, pair);
    Sighting *sighting = cursor->sighting;
    *sighting = (Sighting){.sense = pairing->sense,
                           .observer = pairing->observer,
                           .target = pairing->target,
                           .distance = distance,
                           .raw = finding->strength * finding->lit,
                           .pair = (uint32_t)(pair - lookout->pairs.items),
                           .ray_count = (uint8_t)(finding->needs_rays ? pairing->target_body->point_count : 0)};
    cursor->pair_count++;
    cursor->ray_count += sighting->ray_count;
    if (is_answered) {
        wy_answer_sighting(sighting, finding->needs_rays ? pair->visible : 1);
        // A budget ranks those that are blocked too.
        cursor->sighting += (sighting->state == SIGHTING_PERCEIVED) | lookout->has_budget;
    } else {
        *cursor->recast++ = (uint32_t)(cursor->sighting++ - lookout->sightings.items);
    }
}

static void try_neighbours(Lookout *lookout, const Batch *batch, const Shard *shard) {
    const Scene *scene = lookout->scene;
    const Body *bodies = scene->actors->bodies.items;
    const Look *looks = scene->actors->looks.items;
    const Travel travel = *lookout->travel;
    const uint32_t *targets = lookout->nearby.items;
    const uint32_t *askers = lookout->askers.items;
    uint32_t count = lookout->nearby.count;
    Cursor cursor = {.shard = shard,
.old = lookout->old_pairs.items + lookout->next_old_pair,
                     .pair = lookout->pairs.items + lookout->pairs.count,
                     .sighting = lookout->sightings.items + lookout->sightings.count,
                     .recast = lookout->recasts.items + lookout->recasts.count};
    for (uint32_t i = 0; i < count && i < NEIGHBOURS_AHEAD; i++) {
        WY_PREFETCH(&bodies[targets[i]]);
        WY_PREFETCH(&looks[targets[i]]);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t later = targets[i + NEIGHBOURS_AHEAD < count ? i + NEIGHBOURS_AHEAD : i];
        WY_PREFETCH(&bodies[later]);
        WY_PREFETCH(&looks[later]);

        const Asker *asker = &batch->askers[askers[i]];
        Pairing pairing = {scene, NULL, asker->slot, targets[i], &bodies[asker->slot], &bodies[targets[i]]};
        uint32_t relation = wy_relation_by_memo(scene, &lookout->relations, pairing.observer_body, pairing.target_body);
        Vec3 way = wy_sub(pairing.target_body->position, pairing.observer_body->position);
        double distance = wy_length(way);
        uint32_t bits = asker->bits;
        do {
            pairing.sense = &asker->senses[wy_lowest_bit(bits)];
            Finding finding;
            if (!wy_admission_fault_as(&pairing, relation, true) &&
                wy_reaches_along(&pairing, way, distance, &finding)) {
                add_sighting(lookout, &cursor, &travel, &pairing, distance, &finding);
            }
        } while (bits &= bits - 1);
    }
    lookout->pairs.count = (uint32_t)(cursor.pair - lookout->pairs.items);
    lookout->sightings.count = (uint32_t)(cursor.sighting - lookout->sightings.items);
    lookout->recasts.count = (uint32_t)(cursor.recast - lookout->recasts.items);
    lookout->pair_count += cursor.pair_count;
    lookout->ray_count += cursor.ray_count;
    lookout->cache_hits += cursor.ray_count; // less those that are then cast or deferred
}

// The old pairs of the observers before `end` stop here.
static uint32_t end_of_old_pairs(const Lookout *lookout, uint32_t end) {
    uint32_t low = lookout->next_old_pair;
    uint32_t high = low;
    for (; high < lookout->old_pairs.count && lookout->old_pairs.items[high].observer < end; high += 32) {
        low = high;
    }
    while (lookout->old_pairs.items[low].observer < end) {
        low++;
    }
    return low;
}

static bool make_room(Lookout *lookout, const Batch *batch, uint32_t old_pairs) {
    const Allocator *allocator = wy_allocator(lookout->scene);
    uint64_t most = 1;
    for (uint32_t senses = batch->all_senses; senses; senses &= senses - 1) {
        most += lookout->nearby.count;
    }
    return WY_RESERVE_MORE(allocator, lookout->sightings, most) && WY_RESERVE_MORE(allocator, lookout->recasts, most) &&
           WY_RESERVE_MORE(allocator, lookout->pairs, most + old_pairs + END_PAIRS);
}

bool wy_find_sightings(Lookout *lookout, uint32_t *next, uint32_t end) {
    const Shard *shard = wy_shard_of(lookout->scene->actors, *next);
    Batch batch;
    *next = fill_batch(lookout, &batch, *next, wy_shard_end(*next) < end ? wy_shard_end(*next) : end);
    uint32_t old_end = end_of_old_pairs(lookout, *next);
    bool fits = wy_grid_query_batch(lookout->scene->grid, &batch.queries, &lookout->nearby, &lookout->askers) &&
                make_room(lookout, &batch, old_end - lookout->next_old_pair);
    if (fits) {
        try_neighbours(lookout, &batch, shard);
    }
    if (fits && lookout->has_idle_pairs) {
        CachedPair *pairs = lookout->pairs.items;
        lookout->pairs.count = (uint32_t)(carry_pairs(lookout, pairs + lookout->pairs.count, *next - 1) - pairs);
    }
    lookout->next_old_pair = old_end;
    return fits;
}
