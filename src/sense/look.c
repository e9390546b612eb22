// From pairs and their rays to sightings. Each stage is one flat loop over a batch.
#include "sense/refresh.h"
#include "sense/sight.h"

static void drop_deferred_rays(Looker *looker) {
    uint32_t kept = 0;
    for (uint32_t i = looker->resolved, next = 0; i < looker->sightings.count; i++) {
        Sighting *pair = &looker->sightings.items[i];
        for (uint32_t ray = 0; !pair->deferred && ray < pair->ray_count; ray++) {
            looker->rays.items[kept++] = looker->rays.items[next + ray];
        }
        next += pair->ray_count;
        pair->ray_count = pair->deferred ? 0 : pair->ray_count;
    }
    looker->rays.count = kept;
}

// Lists the pairs that are perceived or deferred in `nearby`, which has room for them all.
static void list_unblocked(Looker *looker) {
    const Ray *rays = looker->rays.items;
    uint32_t *unblocked = looker->nearby.items;
    for (uint32_t i = looker->resolved, end = looker->sightings.count; i < end; i++) {
        Sighting *pair = &looker->sightings.items[i];
        double visible = 1;
        if (pair->ray_count > 0) {
            visible = wy_mean_transmission(rays, pair->ray_count);
            rays += pair->ray_count;
        }
        pair->raw = wy_looked_raw(pair->sense, pair->raw, visible);
        *unblocked = i;
        unblocked += wy_shows_enough(pair->sense, visible);
    }
    looker->nearby.count = (uint32_t)(unblocked - looker->nearby.items);
}

static Record *find_record(const Looker *looker, const Sighting *sighting, wary_id target) {
    Mind mind = wy_mind_open(looker->scene, sighting->observer, NULL);
    for (uint32_t i = 0; i < mind.records->count; i++) {
        if (wy_record_at(&mind, i)->target == target) {
            looker->hints[mind.slot].records[wy_hint_index(sighting->target, 0)] = (uint8_t)i;
            return wy_record_at(&mind, i);
        }
    }
    return NULL;
}

static void settle_or_post(Looker *looker) {
    const Scene *scene = looker->scene;
    uint32_t kept = looker->resolved;
    for (const uint32_t *index = looker->nearby.items, *end = index + looker->nearby.count; index < end; index++) {
        const Sighting *sighting = &looker->sightings.items[*index];
        Inbox *inbox = &looker->inboxes[sighting->observer];
        wary_id target = wy_actor_id(scene, sighting->target);
        Record *record = sighting->guess->target == target ? sighting->guess : find_record(looker, sighting, target);
        if (record && !sighting->deferred && wy_refresh_steady(scene, record, sighting)) {
            inbox->confirmed++;
        } else {
            inbox->first_sighting = inbox->sighting_count++ == 0 ? kept : inbox->first_sighting;
            inbox->looker = looker->index;
            looker->sightings.items[kept++] = *sighting;
        }
    }
    looker->sightings.count = looker->resolved = kept;
}

bool wy_resolve_pairs(Looker *looker) {
    const Scene *scene = looker->scene;
    uint32_t count = looker->sightings.count - looker->resolved;
    if (count == 0) {
        return true;
    }
    if (scene->globals->ray_budget > 0) {
        drop_deferred_rays(looker);
    }
    if (!WY_RESERVE(wy_allocator(scene), looker->nearby, count) ||
        !wy_cast_all(scene, &looker->rays, &looker->staging, &looker->cache_hits)) {
        return false;
    }
    looker->pair_count += count;
    looker->ray_count += looker->rays.count;
    list_unblocked(looker);
    looker->rays.count = 0;
    settle_or_post(looker);
    return true;
}
