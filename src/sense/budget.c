// The ray budget. A pair's priority is the steps it has waited times its urgency, from 1 to 4.
//
// Pairs of equal urgency therefore take turns exactly. And once a pair has waited 4 N steps, where N steps serve every
// pair once, no other can pass it twice within the next N, so none waits more than 5 N.
#include "sense/look.h"

enum { MOST_WAITED = 1 << 28 };

static SortKey key_of(const Sighting *pair, uint32_t index) {
    return (SortKey){(uint64_t)pair->observer << 32 | pair->target, pair->sense->index, index};
}

static bool list_pairs(const Scene *scene, RayBudget *budget) {
    const Allocator *allocator = wy_allocator(scene);
    uint64_t count = 0;
    for (uint32_t i = 0; i < budget->lookout_count; i++) {
        count += budget->lookouts[i]->sightings.count;
    }
    budget->pairs.count = budget->by_pair.count = budget->by_priority.count = budget->still_waiting.count = 0;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!WY_RESERVE(allocator, budget->pairs, count) || !WY_RESERVE(allocator, budget->by_pair, count) ||
        !WY_RESERVE(allocator, budget->by_priority, count) || !WY_RESERVE(allocator, budget->still_waiting, count)) {
        return false;
    }
    for (uint32_t i = 0; i < budget->lookout_count; i++) {
        const Sightings *sightings = &budget->lookouts[i]->sightings;
        for (uint32_t p = 0; p < sightings->count; p++) {
            if (sightings->items[p].ray_count > 0) {
                budget->by_pair.items[budget->by_pair.count++] = key_of(&sightings->items[p], budget->pairs.count);
                budget->pairs.items[budget->pairs.count++] = &sightings->items[p];
            }
        }
    }
    wy_sort(budget->by_pair.items, budget->by_pair.count);
    return true;
}

// Lower goes first. The meter only breaks ties: as urgency it would let the pairs already seen starve their equals.
static uint64_t priority_of(const Scene *scene, const Sighting *pair, uint32_t waited) {
    Mind mind = wy_mind_open(scene, pair->observer, NULL);
    Regard regard = wy_regard(scene, pair->observer, pair->target);
    double reach = wy_min(pair->sense->reach, mind.profile->longest_range);
    bool is_near = pair->distance <= reach / 3 || !pair->sense->sees;
    bool is_alarming = regard.relation == WARY_HOSTILE && regard.gain > 0;
    uint32_t priority = (waited + 1) * (is_near ? 2 : 1) * (is_alarming ? 2 : 1);

    const Record *record = wy_find_record(&mind, wy_actor_id(scene, pair->target));
    uint64_t calm = (uint64_t)(255 * (1 - (record ? wy_meter_at(record, scene->span.start) : 0)));
    return (uint64_t)~priority << 32 | calm << 24 | (uint64_t)wy_min(pair->distance * 256, 0xffffff);
}

static bool is_due_anyway(const Scene *scene, const Sighting *pair) {
    const Body *body = wy_body(scene, pair->observer);
    return wy_senses_due(scene, wy_profile_of(scene, body), body, 1U << pair->sense->index) != 0;
}

// Ranks the pairs that want rays. A sense that looks only because some of its pairs wait leaves its others alone.
static void rank_pairs(const Scene *scene, RayBudget *budget) {
    const Waiting *waiting = budget->waiting;
    for (uint32_t i = 0, next = 0; i < budget->by_pair.count; i++) {
        Sighting *pair = budget->pairs.items[budget->by_pair.items[i].index];
        while (next < waiting->count && wy_key_before(waiting->items[next], key_of(pair, 0))) {
            next++;
        }
        bool has_waited = next < waiting->count && !wy_key_before(key_of(pair, UINT32_MAX), waiting->items[next]);
        uint32_t waited = has_waited ? waiting->items[next].index : 0;
        if (has_waited || is_due_anyway(scene, pair)) {
            waited = waited < MOST_WAITED ? waited : MOST_WAITED;
            budget->by_priority.items[budget->by_priority.count++] =
                (SortKey){priority_of(scene, pair, waited), i, waited};
        } else {
            pair->state = SIGHTING_DEFERRED;
        }
    }
    wy_sort(budget->by_priority.items, budget->by_priority.count);
}

static void uncount_deferred_rays(Lookout *lookout) {
    for (uint32_t i = 0; i < lookout->sightings.count; i++) {
        const Sighting *sighting = &lookout->sightings.items[i];
        uint32_t rays = sighting->state == SIGHTING_DEFERRED ? sighting->ray_count : 0;
        lookout->ray_count -= rays;
        lookout->cache_hits -= rays;
    }
}

bool wy_apply_ray_budget(const Scene *scene, RayBudget *budget) {
    if (!list_pairs(scene, budget)) {
        return false;
    }
    rank_pairs(scene, budget);
    uint64_t rays = 0;
    for (uint32_t i = 0; i < budget->by_priority.count; i++) {
        SortKey ranked = budget->by_priority.items[i];
        Sighting *pair = budget->pairs.items[budget->by_pair.items[ranked.second].index];
        rays += pair->ray_count;
        // The first is always served, or a target with more points than the budget would wait for ever.
        if (rays > scene->globals->ray_budget && i > 0) {
            pair->state = SIGHTING_DEFERRED;
            budget->still_waiting.items[budget->still_waiting.count++] = key_of(pair, ranked.index + 1);
        }
    }
    for (uint32_t i = 0; i < budget->lookout_count; i++) {
        uncount_deferred_rays(budget->lookouts[i]);
    }
    wy_sort(budget->still_waiting.items, budget->still_waiting.count);
    return true;
}
