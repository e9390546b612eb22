// The ray budget. A pair's priority is the steps it has waited times its urgency, from 1 to 4.
//
// Pairs of equal urgency therefore take turns exactly. And once a pair has waited 4 N steps, where N steps serve every
// pair once, no other can pass it twice within the next N, so none waits more than 5 N.
//
// There may be a hundred pairs for each that is served, so they are not sorted. Counting the rays in each band of
// priorities finds the band in which the budget runs out, and only that one is put in order.
#include "sense/look.h"

enum { MOST_WAITED = 1 << 28, BANDS = 1024 };

// Which pairs are served: those in higher bands than `band`, and in that one, those up to `last`.
typedef struct Cutoff {
    uint32_t shift; // from a priority to its band
    uint32_t band;
    SortKey last;
} Cutoff;

static uint64_t key_of(const Sighting *sighting) {
    return (uint64_t)sighting->observer << 32 | sighting->target;
}

static bool make_room(const Scene *scene, RayBudget *budget) {
    const Allocator *allocator = wy_allocator(scene);
    uint64_t count = 0;
    for (uint32_t i = 0; i < budget->lookout_count; i++) {
        count += budget->lookouts[i]->sightings.count;
    }
    budget->still_waiting.count = 0;
    Indices *by_target = &budget->waiting_by_target;
    if (!WY_RESERVE(allocator, budget->claims, count) || !WY_RESERVE(allocator, budget->still_waiting, count + 1) ||
        !WY_RESERVE(allocator, *by_target, scene->actors->bodies.count)) {
        return false;
    }
    while (by_target->count < scene->actors->bodies.count) {
        by_target->items[by_target->count++] = 0;
    }
    return true;
}

// Indexes one observer's waiting pairs, which start at or after `next`. Returns where they end.
static uint32_t index_waiting(RayBudget *budget, uint32_t next, uint32_t observer) {
    const Waiting *waiting = budget->waiting;
    for (uint64_t previous = UINT64_MAX; next < waiting->count && waiting->items[next].first >> 32 <= observer;
         next++) {
        uint64_t key = waiting->items[next].first;
        if (key != previous && (uint32_t)key < budget->waiting_by_target.count) {
            budget->waiting_by_target.items[(uint32_t)key] = next;
        }
        previous = key;
    }
    return next;
}

// The index may be left over from another observer or step, so what it leads to is checked.
static const SortKey *find_waiting(const RayBudget *budget, const Sighting *sighting) {
    const Waiting *waiting = budget->waiting;
    for (uint32_t i = budget->waiting_by_target.items[sighting->target];
         i < waiting->count && waiting->items[i].first == key_of(sighting); i++) {
        if (waiting->items[i].second == sighting->sense->index) {
            return &waiting->items[i];
        }
    }
    return NULL;
}

static uint32_t urgency_of(const Scene *scene, Lookout *lookout, const Sighting *sighting) {
    const Sense *sense = sighting->sense;
    const Body *observer = wy_body(scene, sighting->observer), *target = wy_body(scene, sighting->target);
    bool is_near = sighting->distance <= wy_min(sense->reach, sense->profile->longest_range) / 3 || !sense->sees;
    bool is_alarming = wy_relation_by_memo(scene, &lookout->relations, observer, target) == WARY_HOSTILE;
    if (scene->actors->relations.count > 0 && is_alarming) {
        is_alarming = wy_regard(scene, sighting->observer, sighting->target).gain > 0;
    }
    return (1U + is_near) * (1U + is_alarming);
}

// A sense that looks only because some of its pairs wait leaves its others alone. Returns the highest priority.
static uint32_t stake_claims(const Scene *scene, RayBudget *budget) {
    uint32_t highest = 0, next_waiting = 0;
    uint32_t observer = UINT32_MAX, due_anyway = 0;
    RayClaim *claim = budget->claims.items;
    for (uint32_t i = 0; i < budget->lookout_count; i++) {
        Lookout *lookout = budget->lookouts[i];
        for (uint32_t s = 0; s < lookout->sightings.count; s++, claim++) {
            const Sighting *sighting = &lookout->sightings.items[s];
            if (sighting->observer != observer) {
                observer = sighting->observer;
                const Profile *profile = sighting->sense->profile;
                due_anyway = wy_senses_due(scene, profile, wy_body(scene, observer), wy_looking_senses(profile));
                next_waiting = index_waiting(budget, next_waiting, observer);
            }
            const SortKey *waiting = find_waiting(budget, sighting);
            *claim = (RayClaim){0};
            if (sighting->ray_count > 0 && (waiting || (due_anyway >> sighting->sense->index & 1))) {
                claim->waited = !waiting ? 0 : waiting->index < MOST_WAITED ? waiting->index : MOST_WAITED;
                claim->priority = (claim->waited + 1) * urgency_of(scene, lookout, sighting);
                highest = claim->priority > highest ? claim->priority : highest;
            }
        }
    }
    return highest;
}

// Lower goes first. The meter only breaks ties: as urgency it would let the pairs already seen starve their equals.
// Last come the observer, the target and the sense, and then the rays, which decide nothing.
static SortKey rank_of(const Scene *scene, const Sighting *sighting, uint32_t priority) {
    Mind mind = wy_mind_open(scene, sighting->observer, NULL);
    const Record *record = wy_find_record(&mind, wy_actor_id(scene, sighting->target));
    uint64_t calm = (uint64_t)(255 * (1 - (record ? wy_meter_at(record, scene->span.start) : 0)));
    return (SortKey){(uint64_t)~priority << 32 | calm << 24 | (uint64_t)wy_min(sighting->distance * 256, 0xffffff),
                     sighting->observer,
                     (sighting->target * WARY_MAX_SENSES + sighting->sense->index) * (WARY_MAX_POINTS + 1) +
                         sighting->ray_count};
}

static uint32_t rays_of(SortKey rank) {
    return rank.index % (WARY_MAX_POINTS + 1);
}

// Sets the band in which the budget runs out, and returns the rays of the higher ones.
static uint64_t find_band(const Scene *scene, const RayBudget *budget, Cutoff *cutoff) {
    uint64_t rays_in[BANDS] = {0};
    const RayClaim *claim = budget->claims.items;
    for (uint32_t i = 0; i < budget->lookout_count; i++) {
        const Sightings *sightings = &budget->lookouts[i]->sightings;
        for (uint32_t s = 0; s < sightings->count; s++, claim++) {
            rays_in[claim->priority >> cutoff->shift] += claim->priority > 0 ? sightings->items[s].ray_count : 0;
        }
    }
    uint64_t rays = 0;
    for (; cutoff->band > 0 && rays + rays_in[cutoff->band] <= scene->globals->ray_budget; cutoff->band--) {
        rays += rays_in[cutoff->band];
    }
    return rays;
}

static bool list_ties(const Scene *scene, RayBudget *budget, const Cutoff *cutoff) {
    const RayClaim *claim = budget->claims.items;
    budget->ties.count = 0;
    for (uint32_t i = 0; i < budget->lookout_count; i++) {
        const Sightings *sightings = &budget->lookouts[i]->sightings;
        for (uint32_t s = 0; s < sightings->count; s++, claim++) {
            if (claim->priority >> cutoff->shift == cutoff->band && claim->priority > 0) {
                if (!WY_RESERVE_MORE(wy_allocator(scene), budget->ties, 1)) {
                    return false;
                }
                budget->ties.items[budget->ties.count++] = rank_of(scene, &sightings->items[s], claim->priority);
            }
        }
    }
    return true;
}

// The last of the ties to be served, after `rays` have been spent; or a rank before them all.
static SortKey last_served(const Scene *scene, SortKeys *ties, uint64_t rays) {
    // Each takes at least one ray, so no more than this many can be served.
    uint32_t count = (uint32_t)(scene->globals->ray_budget - rays);
    if (count < ties->count) {
        wy_select(ties->items, ties->count, count);
    } else {
        count = ties->count;
    }
    wy_sort(ties->items, count);
    SortKey last = {0};
    // The first is always served, or a target with more points than the budget would wait for ever.
    for (uint32_t i = 0; i < count && (rays == 0 || rays + rays_of(ties->items[i]) <= scene->globals->ray_budget);
         i++) {
        last = ties->items[i];
        rays += rays_of(last);
    }
    return last;
}

static bool is_served(const Scene *scene, const Cutoff *cutoff, const Sighting *sighting, uint32_t priority) {
    uint32_t band = priority >> cutoff->shift;
    if (WY_RARELY(band == cutoff->band)) {
        return priority > 0 && !wy_key_before(cutoff->last, rank_of(scene, sighting, priority));
    }
    return band > cutoff->band;
}

static void defer_the_rest(const Scene *scene, RayBudget *budget, const Cutoff *cutoff) {
    const RayClaim *claim = budget->claims.items;
    SortKey *waiting = budget->still_waiting.items;
    for (uint32_t i = 0; i < budget->lookout_count; i++) {
        Lookout *lookout = budget->lookouts[i];
        uint64_t rays = 0;
        for (uint32_t s = 0; s < lookout->sightings.count; s++, claim++) {
            Sighting *sighting = &lookout->sightings.items[s];
            if (sighting->ray_count > 0 && !is_served(scene, cutoff, sighting, claim->priority)) {
                sighting->state = SIGHTING_DEFERRED;
                rays += sighting->ray_count;
                *waiting = (SortKey){key_of(sighting), sighting->sense->index, claim->waited + 1};
                waiting += claim->priority > 0;
            }
        }
        lookout->ray_count -= rays;
        lookout->cache_hits -= rays;
    }
    budget->still_waiting.count = (uint32_t)(waiting - budget->still_waiting.items);
}

bool wy_apply_ray_budget(const Scene *scene, RayBudget *budget) {
    if (!make_room(scene, budget)) {
        return false;
    }
    Cutoff cutoff = {.band = stake_claims(scene, budget)};
    for (; cutoff.band >= BANDS; cutoff.band /= 2) {
        cutoff.shift++;
    }
    uint64_t rays = find_band(scene, budget, &cutoff);
    if (!list_ties(scene, budget, &cutoff)) {
        return false;
    }
    cutoff.last = last_served(scene, &budget->ties, rays);
    defer_the_rest(scene, budget, &cutoff);
    return true;
}

void wy_ray_budget_free(const Allocator *allocator, RayBudget *budget) {
    WY_RELEASE(allocator, budget->still_waiting);
    WY_RELEASE(allocator, budget->claims);
    WY_RELEASE(allocator, budget->waiting_by_target);
    WY_RELEASE(allocator, budget->ties);
}
