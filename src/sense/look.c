// From pairs and their rays to sightings. Each stage is one flat loop over a batch.
#include "sense/look.h"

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

static void drop_blocked(Looker *looker) {
    const Ray *rays = looker->rays.items;
    Sighting *kept = looker->sightings.items + looker->resolved;
    for (const Sighting *pair = kept, *end = looker->sightings.items + looker->sightings.count; pair < end; pair++) {
        double visible = 1;
        if (pair->ray_count > 0) {
            visible = wy_mean_transmission(rays, pair->ray_count);
            rays += pair->ray_count;
        }
        Sighting sighting = *pair;
        sighting.raw = wy_looked_raw(sighting.sense, sighting.raw, visible);
        *kept = sighting;
        kept += wy_shows_enough(sighting.sense, visible);
    }
    looker->sightings.count = looker->resolved = (uint32_t)(kept - looker->sightings.items);
    looker->rays.count = 0;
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
    if (!wy_cast_all(scene, &looker->rays, &looker->staging, &looker->cache_hits)) {
        return false;
    }
    looker->pair_count += count;
    looker->ray_count += looker->rays.count;
    drop_blocked(looker);
    return true;
}

bool wy_sort_sightings(Looker *looker) {
    uint32_t shards = wy_shards_for(looker->scene->actors->bodies.count);
    uint32_t count = looker->sightings.count;
    const Allocator *allocator = wy_allocator(looker->scene);
    if (!WY_RESERVE(allocator, looker->by_shard, count) || !WY_RESERVE(allocator, looker->shard_starts, shards + 2)) {
        return false;
    }
    // A counting sort. Each start is kept one entry late, and moves up to its place as its shard fills.
    const Sighting *sightings = looker->sightings.items;
    uint32_t *starts = memset(looker->shard_starts.items, 0, (shards + 2) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        starts[sightings[i].observer / SHARD_SLOTS + 2]++;
    }
    for (uint32_t shard = 2; shard < shards + 2; shard++) {
        starts[shard] += starts[shard - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        looker->by_shard.items[starts[sightings[i].observer / SHARD_SLOTS + 1]++] = i;
    }
    return true;
}
