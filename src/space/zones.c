// The light and the din at a point.
#include "space/level_parts.h"

typedef struct ZoneSearch {
    const Level *level;
    Vec3 point;
    uint32_t kind;
    const Zone *winner;
} ZoneSearch;

static bool holds(const Zone *zone, Vec3 point, int32_t up) {
    Vec3 offset = wy_sub(point, zone->position);
    if (zone->endless) {
        offset = wy_on_ground(offset, up);
    }
    if (zone->shape == WARY_SHAPE_SPHERE) {
        return !wy_above(wy_length(offset), zone->radius);
    }
    return !wy_above(fabs(offset.x), zone->half_extents.x) && !wy_above(fabs(offset.y), zone->half_extents.y) &&
           !wy_above(fabs(offset.z), zone->half_extents.z);
}

static bool beats(const Zone *zone, const Zone *other) {
    if (zone->kind == WARY_ZONE_LIGHT && zone->serial != other->serial) {
        return zone->serial > other->serial;
    }
    return zone->level > other->level;
}

static void offer_zone(void *context, uint32_t slot) {
    ZoneSearch *search = context;
    const Level *level = search->level;
    if (!level->zones[search->kind].entries.items[slot].present) {
        return;
    }
    const Zone *zone = &level->state.zones.items[slot];
    if ((!search->winner || beats(zone, search->winner)) && holds(zone, search->point, level->up)) {
        search->winner = zone;
    }
}

static double level_at(const Level *level, uint32_t kind, Vec3 point, double otherwise) {
    if (level->zones[kind].root_count == 0) {
        return otherwise;
    }
    ZoneSearch search = {level, point, kind, NULL};
    level->kernels.visit_slots(&level->zones[kind], &(Segment){point, {0, 0, 0}}, 0, offer_zone, &search);
    return search.winner ? search.winner->level : otherwise;
}

double wy_level_light(const Level *level, Vec3 point, double ambient) {
    return level_at(level, WARY_ZONE_LIGHT, point, ambient);
}

double wy_level_din(const Level *level, Vec3 point) {
    return level_at(level, WARY_ZONE_DIN, point, 0);
}
