#include "sense/pairs.h"

// Pairs lie in order of observer, which is the key's top half. An observer's own are in the grid's order.
static inline uint64_t key_of(uint32_t observer, uint32_t target, uint32_t sense) {
    return (uint64_t)observer << 32 | target << 8 | sense;
}

static inline uint32_t observer_of(const CachedPair *pair) {
    return (uint32_t)(pair->key >> 32);
}

// The first of the old pairs, from `pair` on, whose observer is `slot` or later.
static const CachedPair *skip_to(const CachedPairs *old, const CachedPair *pair, uint32_t slot) {
    for (ptrdiff_t stride = 64; stride > 0; stride /= 8) {
        while (old->items + old->count - pair >= stride && observer_of(pair + stride - 1) < slot) {
            pair += stride;
        }
    }
    return pair;
}

// Passes the old pairs of the observers before `end_slot`, and keeps those whose senses do not look in this step.
WY_INLINE CachedPair *carry_idle_pairs(const uint16_t *due, const CachedPair **from, CachedPair *next,
                                       uint32_t end_slot) {
    const CachedPair *old = *from;
    for (; observer_of(old) < end_slot; old++) {
        // One that is idle for longer is dropped, before an odometer can wrap around to its limit.
        uint32_t is_kept = (~(uint32_t)due[observer_of(old)] >> (uint8_t)old->key) & (old->idle_steps < UINT8_MAX);
        *next = *old;
        next->idle_steps = (uint8_t)(old->idle_steps + 1);
        next += is_kept;
    }
    *from = old;
    return next;
}

// In a dense crowd, a longer search would cost more than the rays that it might save.
enum { MOST_PROBES = 48 };

// Looks for a pair that was not where the last one found led; NULL if it is new. It starts near `guess`.
WY_OUT_OF_LINE const CachedPair *search_old_pairs(const CachedPair *first, const CachedPair *guess, uint64_t key) {
    uint32_t observer = (uint32_t)(key >> 32);
    while (observer_of(guess) < observer) {
        guess++;
    }
    for (uint32_t back = 0; back < MOST_PROBES / 2 && guess > first && observer_of(guess - 1) >= observer; back++) {
        guess--;
    }
    for (uint32_t probes = 0; probes < MOST_PROBES && observer_of(guess) <= observer; probes++, guess++) {
        if (guess->key == key) {
            return guess;
        }
    }
    return NULL;
}

// Makes this step's pair for a sighting, and returns whether its answer holds. `guess` is the old pair that it most
// likely had, and moves on to the next sighting's.
WY_INLINE bool renew_pair(const Lookout *lookout, const uint32_t *odometers, const Sighting *sighting,
                          const CachedPair **guess, CachedPair *pair) {
    uint64_t key = key_of(sighting->observer, sighting->target, sighting->sense->index);
    const CachedPair *old =
        WY_RARELY((*guess)->key != key) ? search_old_pairs(lookout->old_pairs.items, *guess, key) : *guess;
    if (WY_RARELY(!old)) {
        *pair = (CachedPair){.key = key, .observer_limit = odometers[sighting->observer], .visible = 1};
        return false;
    }
    *guess = old + 1;
    *pair = *old;
    pair->idle_steps = 0;
    return !sighting->is_partial && wy_is_before_limit(odometers[sighting->observer], old->observer_limit) &&
           wy_is_before_limit(odometers[sighting->target], old->target_limit);
}

// `has_idle_pairs` is a constant, so that the compiler makes one loop for each value.
WY_INLINE void match_pairs(Lookout *lookout, uint32_t first, uint32_t end_slot, bool has_idle_pairs) {
    const Actors *actors = lookout->scene->actors;
    const uint32_t *odometers = lookout->travel->odometers.items;
    const CachedPair *guess = lookout->old_pairs.items + lookout->next_old_pair;
    const CachedPair *uncarried = guess;
    CachedPair *pair = lookout->pairs.items + lookout->pairs.count;
    uint32_t pair_index = lookout->pairs.count;
    Sighting *kept = lookout->sightings.items + first;
    uint64_t ray_count = 0;
    for (const Sighting *found = kept, *end = lookout->sightings.items + lookout->sightings.count; found < end;
         found++, pair++, pair_index++) {
        if (has_idle_pairs) {
            pair = carry_idle_pairs(lookout->due, &uncarried, pair, found->observer);
            pair_index = (uint32_t)(pair - lookout->pairs.items);
            guess = guess < uncarried ? uncarried : guess;
        }
        bool holds = renew_pair(lookout, odometers, found, &guess, pair);
        Sighting sighting = *found;
        sighting.pair = pair_index;
        sighting.state = SIGHTING_PERCEIVED;
        ray_count += sighting.ray_count;
        if (WY_RARELY(!holds && sighting.ray_count > 0)) {
            WY_PREFETCH(&actors->looks.items[sighting.observer]);
            WY_PREFETCH(&actors->looks.items[sighting.target]);
            lookout->recasts.items[lookout->recasts.count++] = (uint32_t)(kept - lookout->sightings.items);
        } else {
            pair->casts_to_save = (uint8_t)(pair->casts_to_save - (pair->casts_to_save > 0));
            wy_answer_sighting(lookout->scene, &sighting, sighting.ray_count > 0 ? pair->visible : 1);
        }
        *kept = sighting;
        // A budget ranks those that are blocked too.
        kept += (uint32_t)(sighting.state == SIGHTING_PERCEIVED) | lookout->has_budget;
    }
    if (has_idle_pairs) {
        pair = carry_idle_pairs(lookout->due, &uncarried, pair, end_slot);
    }
    lookout->pair_count += lookout->sightings.count - first;
    lookout->ray_count += ray_count;
    lookout->cache_hits += ray_count; // less those that are then cast or deferred
    lookout->pairs.count = (uint32_t)(pair - lookout->pairs.items);
    lookout->sightings.count = (uint32_t)(kept - lookout->sightings.items);
}

bool wy_match_pairs(Lookout *lookout, uint32_t first, uint32_t end_slot) {
    const Allocator *allocator = wy_allocator(lookout->scene);
    const CachedPairs *old = &lookout->old_pairs;
    uint32_t old_end = (uint32_t)(skip_to(old, old->items + lookout->next_old_pair, end_slot) - old->items);
    uint64_t count = lookout->sightings.count - first;
    uint32_t idle = lookout->has_idle_pairs ? old_end - lookout->next_old_pair : 0;
    bool fits = WY_RESERVE_MORE(allocator, lookout->recasts, count) &&
                WY_RESERVE_MORE(allocator, lookout->pairs, count + idle + 1);
    if (!fits) {
        lookout->sightings.count = first;
    } else if (lookout->has_idle_pairs) {
        match_pairs(lookout, first, end_slot, true);
    } else {
        match_pairs(lookout, first, end_slot, false);
    }
    lookout->next_old_pair = old_end;
    return fits;
}
