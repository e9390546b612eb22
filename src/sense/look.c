// Casts the rays that earlier answers do not cover, and measures for how long the new answers will hold.
#include "sense/look.h"

#include "sense/sight.h"

// A margin costs about as much as MARGIN_COST casts to measure. After one that saved fewer, PLAIN_CASTS go without.
enum { MARGIN_COST = 3, PLAIN_CASTS = 8 };

bool wy_lookout_begin(Lookout *lookout) {
    const Scene *scene = lookout->scene;
    if (!WY_RESERVE_MORE(wy_allocator(scene), lookout->pairs, 1)) {
        return false;
    }
    CachedPairs old = lookout->pairs;
    old.count = scene->shortcuts ? old.count : 0;
    old.items[old.count] = (CachedPair){.key = UINT64_MAX};
    lookout->pairs = lookout->old_pairs;
    lookout->old_pairs = old;
    lookout->pairs.count = lookout->next_old_pair = lookout->sightings.count = lookout->recasts.count = 0;
    lookout->framed.count = lookout->next_framed = 0;
    lookout->relations = (RelationMemo){0};
    lookout->has_budget = scene->globals->ray_budget > 0;
    return true;
}

void wy_lookout_free(const Allocator *allocator, Lookout *lookout) {
    WY_RELEASE(allocator, lookout->pairs);
    WY_RELEASE(allocator, lookout->old_pairs);
    WY_RELEASE(allocator, lookout->framed);
    WY_RELEASE(allocator, lookout->sightings);
    WY_RELEASE(allocator, lookout->recasts);
    WY_RELEASE(allocator, lookout->nearby);
    WY_RELEASE(allocator, lookout->askers);
    WY_RELEASE(allocator, lookout->hints);
    WY_RELEASE(allocator, lookout->rays);
    WY_RELEASE(allocator, lookout->staging);
}

// Few sightings need more than they hold, so for those the tests are run again.
static Finding find_again(const Pairing *pairing) {
    Finding finding;
    wy_reaches(pairing, &finding);
    return finding;
}

bool wy_is_pairing_clear(const Pairing *pairing, double visible) {
    Finding finding = find_again(pairing);
    return wy_judge_visible(pairing, &finding, visible);
}

WY_INLINE void aim_sighting(const Scene *scene, const Sighting *sighting, Ray *rays) {
    Pairing pairing = wy_pairing(scene, sighting->sense, sighting->observer, sighting->target);
    if (WY_RARELY(sighting->is_partial)) {
        Finding finding = find_again(&pairing);
        wy_aim_at_points(&pairing, &finding, rays);
    } else {
        wy_aim(scene, pairing.observer, pairing.target, pairing.target_body, pairing.sense->ray_purpose, rays);
    }
}

static bool aim_rays(Lookout *lookout) {
    const Scene *scene = lookout->scene;
    uint64_t count = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < lookout->recasts.count; i++) {
        const Sighting *sighting = &lookout->sightings.items[lookout->recasts.items[i]];
        lookout->recasts.items[kept] = lookout->recasts.items[i];
        kept += sighting->state != SIGHTING_DEFERRED;
        count += sighting->state != SIGHTING_DEFERRED ? sighting->ray_count : 0;
    }
    lookout->recasts.count = kept;
    lookout->rays.count = 0;
    if (!WY_RESERVE(wy_allocator(scene), lookout->rays, count) ||
        !WY_RESERVE(wy_allocator(scene), lookout->hints, count)) {
        return false;
    }
    for (uint32_t i = 0; i < kept; i++) {
        const Sighting *sighting = &lookout->sightings.items[lookout->recasts.items[i]];
        uint32_t first = lookout->rays.count;
        aim_sighting(scene, sighting, &lookout->rays.items[first]);
        lookout->rays.count += sighting->ray_count;
        for (uint32_t ray = first; ray < lookout->rays.count; ray++) {
            lookout->hints.items[ray] = lookout->pairs.items[sighting->pair].hint;
            lookout->rays.items[ray].hint = &lookout->hints.items[ray];
        }
    }
    return true;
}

static void remember_answer(const Lookout *lookout, const Sighting *sighting, CachedPair *pair, const Ray *rays) {
    pair->hint = 0;
    for (uint32_t i = 0; i < sighting->ray_count; i++) {
        pair->hint = *rays[i].hint ? *rays[i].hint : pair->hint;
    }
    pair->plain_casts = pair->casts_to_save > 0 ? PLAIN_CASTS : (uint8_t)(pair->plain_casts - (pair->plain_casts > 0));
    // Which points lie in the cones changes as the observer turns, which no odometer shows.
    bool measures = pair->plain_casts == 0 && !lookout->travel->everything_moved && !sighting->is_partial;
    pair->casts_to_save = measures ? MARGIN_COST : 0;
    const Scene *scene = lookout->scene;
    double margin = measures ? MOST_MARGIN : 0;
    for (uint32_t i = 0; i < sighting->ray_count && margin > 0; i++) {
        margin = wy_min(margin, wy_level_margin(scene->level, &rays[i]));
    }
    uint32_t observer = sighting->observer, target = sighting->target;
    pair->observer_limit = wy_odometer_limit(lookout->travel, observer, wy_body(scene, observer), margin);
    pair->target_limit = wy_odometer_limit(lookout->travel, target, wy_body(scene, target), margin);
}

static void take_answers(Lookout *lookout) {
    const Ray *rays = lookout->rays.items;
    for (uint32_t i = 0; i < lookout->recasts.count; i++) {
        Sighting *sighting = &lookout->sightings.items[lookout->recasts.items[i]];
        CachedPair *pair = &lookout->pairs.items[sighting->pair];
        pair->visible = wy_share_visible(rays, sighting->ray_count, wy_body(lookout->scene, sighting->target));
        wy_answer_sighting(lookout->scene, sighting, pair->visible);
        if (lookout->scene->shortcuts && !lookout->scene->host_rays) {
            remember_answer(lookout, sighting, pair, rays);
        }
        rays += sighting->ray_count;
    }
    lookout->recasts.count = 0;
}

bool wy_resolve_sightings(Lookout *lookout) {
    if (!aim_rays(lookout) || !wy_cast_all(lookout->scene, &lookout->rays, &lookout->staging, &lookout->cache_hits)) {
        return false;
    }
    take_answers(lookout);
    lookout->cache_hits -= lookout->rays.count;
    return true;
}
