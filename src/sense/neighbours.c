// From observers to sightings: the grid gives their neighbours, and every test short of a ray narrows those down.
//
// The neighbours of a batch are tested in one flat loop. A loop of one or two turns for each observer would be
// mispredicted every time, which costs more than the work itself.
#include "mind/prefetch.h"
#include "sense/pairs.h"
#include "sense/searches.h"
#include "sense/sight.h"

// How many neighbours ahead their memory is fetched. A longer burst of fetches would be dropped.
enum { NEIGHBOURS_AHEAD = 8 };

// Whose a query is, and for which senses.
typedef struct Asker {
    const Sense *senses; // the profile's
    const Body *body;
    uint32_t slot;
    uint32_t bits;
} Asker;

typedef struct Batch {
    GridBatch queries;
    Asker askers[GRID_BATCH];
    uint32_t all_senses;
    bool reads_points; // some search is from the eye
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
    batch->reads_points = false;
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
            if (search->from_eye | search->between_bodies) {
                wy_allow_for_bodies(scene, search, slot, lookout->travel->sizes.bodies, &query);
                batch->reads_points |= search->from_eye;
            }
            batch->askers[count] = (Asker){plan->senses, body, slot, search->senses};
            wy_grid_put(&batch->queries, count++, &query);
        }
    }
    batch->queries.count = count;
    return slot;
}

WY_INLINE void write_sighting(const Pairing *pairing, const Finding *finding, Sighting *sighting) {
    sighting->sense = pairing->sense;
    sighting->observer = pairing->observer;
    sighting->target = pairing->target;
    sighting->distance = finding->distance;
    sighting->raw = wy_unblocked_strength(pairing->sense, finding);
    sighting->is_partial = finding->is_partial;
    uint32_t points =
        WY_RARELY(finding->is_partial) ? wy_count_bits(finding->points) : pairing->target_body->point_count;
    sighting->ray_count = (uint8_t)(finding->needs_rays ? points : 0);
    // Rounding to a float must not make it too low.
    sighting->surely_clear =
        finding->clarity_to_gain > 0 ? (float)wy_min(finding->clarity_to_gain / finding->lit + 1e-6, 2) : 0;
}

WY_INLINE void write_framed(const Pairing *pairing, const Finding *finding, FramedTarget *framed) {
    framed->sense = pairing->sense;
    framed->observer = pairing->observer;
    framed->target = pairing->target;
    framed->distance = finding->distance;
    framed->strength = finding->strength;
    framed->clarity_to_gain = finding->clarity_to_gain;
    framed->clarity_to_keep = finding->clarity_to_keep;
    framed->points = finding->points;
    framed->is_partial = finding->is_partial;
    framed->needs_rays = finding->needs_rays;
    framed->needs_light = pairing->sense->sees && !wy_has_own_light(pairing->scene, pairing->target);
}

WY_INLINE Finding finding_of(const FramedTarget *framed) {
    return (Finding){.distance = framed->distance,
                     .strength = framed->strength,
                     .clarity_to_gain = framed->clarity_to_gain,
                     .clarity_to_keep = framed->clarity_to_keep,
                     .points = framed->points,
                     .is_partial = framed->is_partial,
                     .needs_rays = framed->needs_rays};
}

WY_INLINE void prefetch_neighbour(const Actors *actors, uint32_t slot, bool with_points) {
    WY_PREFETCH(&actors->bodies.items[slot]);
    if (with_points) {
        WY_PREFETCH(&actors->looks.items[slot]);
        WY_PREFETCH(wy_shard_list(wy_shard_of(actors, slot), LIST_POINTS, slot));
    }
}

// Where the points lie is known only once the neighbour has been fetched.
WY_INLINE void prefetch_points(const Scene *scene, uint32_t slot) {
    const wary_offset *points = wy_points_of(scene, slot);
    WY_PREFETCH(points);
    WY_PREFETCH(&points[wy_body(scene, slot)->point_count - 1].up);
}

// A neighbour at the edge of a cone counts only if it is in contact already, which takes the observer's records.
WY_INLINE void prefetch_asker(const Scene *scene, const Asker *asker) {
    const Sense *sense = &asker->senses[wy_lowest_bit(asker->bits)];
    if (sense->cones != sense->lose_cones) {
        wy_prefetch_refs(wy_shard_of(scene->actors, asker->slot), asker->slot);
    }
}

// Adds a sighting for each sense that admits and reaches a neighbour; or with `only_frames`, which is a constant, a
// framed target. `ways` is as in Sightlines.
WY_INLINE void test_each_neighbour(Lookout *lookout, const Batch *batch, Vec3 *ways, bool only_frames) {
    const Scene *scene = lookout->scene;
    const Body *bodies = scene->actors->bodies.items;
    const uint32_t *odometers = lookout->travel->odometers.items;
    const uint32_t *targets = lookout->nearby.items;
    const uint32_t *askers = lookout->askers.items;
    size_t count = lookout->nearby.count;
    uint32_t found = only_frames ? lookout->framed.count : lookout->sightings.count;
    Sighting *sightings = lookout->sightings.items;
    FramedTarget *framed = lookout->framed.items;
    Sightlines lines = {.ways = ways};
    for (size_t i = 0; i < count && i < NEIGHBOURS_AHEAD; i++) {
        prefetch_neighbour(scene->actors, targets[i], ways);
    }
    for (size_t i = 0; i < count; i++) {
        if (i + NEIGHBOURS_AHEAD < count) {
            prefetch_neighbour(scene->actors, targets[i + NEIGHBOURS_AHEAD], ways);
        }
        if (ways && i + NEIGHBOURS_AHEAD / 2 < count) {
            prefetch_points(scene, targets[i + NEIGHBOURS_AHEAD / 2]);
        }
        if (ways && i + NEIGHBOURS_AHEAD < count && askers[i + NEIGHBOURS_AHEAD] != askers[i + NEIGHBOURS_AHEAD - 1]) {
            prefetch_asker(scene, &batch->askers[askers[i + NEIGHBOURS_AHEAD]]);
        }
        WY_PREFETCH(&odometers[targets[i]]);
        const Asker *asker = &batch->askers[askers[i]];
        Pairing pairing = {scene, NULL, asker->slot, targets[i], asker->body, &bodies[targets[i]]};
        uint32_t relation = wy_relation_by_memo(scene, &lookout->relations, pairing.observer_body, pairing.target_body);
        wy_start_sightlines(&pairing, &lines);
        uint32_t bits = asker->bits;
        do {
            pairing.sense = &asker->senses[wy_lowest_bit(bits)];
            Finding finding;
            if (wy_admission_fault_as(&pairing, relation, true)) {
                continue;
            }
            if (only_frames && wy_frames_along(&pairing, &lines, &finding)) {
                write_framed(&pairing, &finding, &framed[found++]);
            } else if (!only_frames && wy_reaches_along(&pairing, &lines, &finding)) {
                write_sighting(&pairing, &finding, &sightings[found++]);
            }
        } while (bits &= bits - 1);
    }
    *(only_frames ? &lookout->framed.count : &lookout->sightings.count) = found;
}

WY_OUT_OF_LINE void test_neighbours(Lookout *lookout, const Batch *batch) {
    Vec3 ways[WARY_MAX_POINTS];
    if (batch->reads_points) {
        test_each_neighbour(lookout, batch, ways, false);
    } else {
        test_each_neighbour(lookout, batch, NULL, false);
    }
}

WY_OUT_OF_LINE void frame_neighbours(Lookout *lookout, const Batch *batch) {
    Vec3 ways[WARY_MAX_POINTS];
    if (batch->reads_points) {
        test_each_neighbour(lookout, batch, ways, true);
    } else {
        test_each_neighbour(lookout, batch, NULL, true);
    }
}

// Asks the grid about as many observers from `*next` on as it can take at once, and moves `*next` past them.
static bool find_neighbours(Lookout *lookout, Batch *batch, uint32_t *next, uint32_t end) {
    *next = fill_batch(lookout, batch, *next, wy_shard_end(*next) < end ? wy_shard_end(*next) : end);
    return wy_grid_query_batch(lookout->scene->grid, &batch->queries, &lookout->nearby, &lookout->askers);
}

static uint64_t most_found(const Lookout *lookout, const Batch *batch) {
    return 1 + (uint64_t)wy_count_bits(batch->all_senses) * lookout->nearby.count;
}

bool wy_frame_targets(Lookout *lookout, uint32_t first, uint32_t end) {
    while (first < end) {
        Batch batch;
        if (!find_neighbours(lookout, &batch, &first, end) ||
            !WY_RESERVE_MORE(wy_allocator(lookout->scene), lookout->framed, most_found(lookout, &batch))) {
            return false;
        }
        frame_neighbours(lookout, &batch);
    }
    return true;
}

static bool find_among_framed(Lookout *lookout, uint32_t end) {
    uint32_t next = lookout->next_framed, first_sighting = lookout->sightings.count;
    while (lookout->next_framed < lookout->framed.count && lookout->framed.items[lookout->next_framed].observer < end) {
        lookout->next_framed++;
    }
    if (!WY_RESERVE_MORE(wy_allocator(lookout->scene), lookout->sightings, 1 + lookout->next_framed - next)) {
        return false;
    }
    for (; next < lookout->next_framed; next++) {
        const FramedTarget *framed = &lookout->framed.items[next];
        Pairing pairing = wy_pairing(lookout->scene, framed->sense, framed->observer, framed->target);
        Finding finding = finding_of(framed);
        if (wy_passes_light_test(&pairing, &finding)) {
            write_sighting(&pairing, &finding, &lookout->sightings.items[lookout->sightings.count++]);
        }
    }
    return wy_match_pairs(lookout, first_sighting, end);
}

static bool find_in_batch(Lookout *lookout, uint32_t *next, uint32_t end) {
    Batch batch;
    uint32_t first = lookout->sightings.count;
    if (!find_neighbours(lookout, &batch, next, end) ||
        !WY_RESERVE_MORE(wy_allocator(lookout->scene), lookout->sightings, most_found(lookout, &batch))) {
        return false;
    }
    test_neighbours(lookout, &batch);
    return wy_match_pairs(lookout, first, *next);
}

bool wy_find_sightings(Lookout *lookout, uint32_t first, uint32_t end) {
    if (lookout->scene->lights) {
        return find_among_framed(lookout, end);
    }
    bool fits = true;
    while (fits && first < end) {
        fits = find_in_batch(lookout, &first, end);
    }
    return fits;
}
