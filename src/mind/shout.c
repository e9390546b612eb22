// Who hears a shout. It carries for its radius through open air, straight or round corners, and each wall or door that
// it goes through shortens that by its `passes_sound`.
#include "mind/relay.h"

// As a hearing sense's `detour` is by default.
static const double DETOUR = 0.5;

static bool carries(double radius, double passes, double meters) {
    return passes > 0 && !wy_above(meters, radius * passes);
}

static double distance_to(const Mind *sender, uint32_t slot) {
    return wy_distance(wy_body(sender->scene, slot)->position, wy_body(sender->scene, sender->slot)->position);
}

static bool cast_straight(const Mind *sender, Audience *audience) {
    const Scene *scene = sender->scene;
    if (!WY_RESERVE(wy_allocator(scene), audience->rays, audience->slots.count)) {
        return false;
    }
    audience->rays.count = audience->slots.count;
    for (uint32_t i = 0; i < audience->slots.count; i++) {
        uint32_t slot = audience->slots.items[i];
        audience->rays.items[i] = (Ray){.from = wy_eye_of(scene, slot),
                                        .to = wy_eye_of(scene, sender->slot),
                                        .observer = wy_actor_id(scene, slot),
                                        .target = wy_actor_id(scene, sender->slot),
                                        .purpose = WARY_RAY_SOUND};
    }
    uint64_t cache_hits = 0;
    return wy_cast_all(scene, &audience->rays, &audience->staging, &cache_hits);
}

static bool find_ways(const Mind *sender, double radius, Audience *audience) {
    audience->ways.count = 0;
    for (uint32_t i = 0; i < audience->slots.count; i++) {
        const Ray *ray = &audience->rays.items[i];
        double distance = distance_to(sender, audience->slots.items[i]);
        if (!carries(radius, ray->transmission, distance) && wy_may_go_round(sender->scene, ray)) {
            Way *way = WY_PUSH(wy_allocator(sender->scene), audience->ways);
            if (!way) {
                return false;
            }
            *way = wy_way_along(ray, WAY_SHOUT, distance, radius, DETOUR);
        }
    }
    return wy_find_sound_ways(sender->scene, audience->ways.items, audience->ways.count);
}

bool wy_keep_in_earshot(const Mind *sender, double radius, Audience *audience) {
    if (!cast_straight(sender, audience) || !find_ways(sender, radius, audience)) {
        return false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0, next_way = 0; i < audience->slots.count; i++) {
        const Ray *ray = &audience->rays.items[i];
        double distance = distance_to(sender, audience->slots.items[i]);
        bool hears = carries(radius, ray->transmission, distance);
        if (next_way < audience->ways.count && audience->ways.items[next_way].listener == ray->observer) {
            const Way *way = &audience->ways.items[next_way++];
            hears = way->outcome == WARY_ROUTE_FOUND &&
                    carries(radius, way->passes, wy_sound_length(distance, wy_extra_length(way), DETOUR));
        }
        audience->slots.items[kept] = audience->slots.items[i];
        kept += hears;
    }
    audience->slots.count = kept;
    return true;
}
