// Finding the patch that a place belongs to. The nearest cell may be behind a wall, so unless the place lies among a
// patch's own centres, a ray must confirm it.
#include "ground/searching.h"

// A place's height and its patch's floor may be out by this much.
static const double FLOOR_SLACK = 0.2;

// How far down a floor is looked for.
static const double DEEPEST_DROP = 1000;

// Cells are tried if their centres are this near, in cells, along each axis. The tip of a sharp corner needs the more.
static const double NEAR_REACH = 1, FAR_REACH = TILE_BORDER - 0.1;

enum { MOST_CANDIDATES = 8 };

typedef struct Candidate {
    Footing footing;
    double cost;
    bool needs_ray;
} Candidate;

typedef struct Finder {
    Ground *ground;
    Vec3 point;
    bool walks;
    double rise; // walks: how far from the point a floor may be
    Candidate candidates[MOST_CANDIDATES];
    uint32_t count;
} Finder;

static void offer(Finder *finder, Candidate candidate) {
    uint32_t at = finder->count < MOST_CANDIDATES ? finder->count++ : MOST_CANDIDATES;
    for (; at > 0 && candidate.cost < finder->candidates[at - 1].cost; at--) {
        if (at < MOST_CANDIDATES) {
            finder->candidates[at] = finder->candidates[at - 1];
        }
    }
    if (at < MOST_CANDIDATES) {
        finder->candidates[at] = candidate;
    }
}

// A sill or a post's top, which someone standing beside it is not on.
static bool is_island(const Tile *tile, const Patch *patch) {
    for (uint32_t i = patch->first_portal; i < patch[1].first_portal; i++) {
        if (tile->portals[i].flags & PORTAL_WALKS) {
            return false;
        }
    }
    return true;
}

static void try_patch(Finder *finder, Tile *tile, const Patch *patch, Vec2 cells) {
    const Ground *ground = finder->ground;
    double cell_size = wy_rules(ground)->cell_size;
    Vec2 nearest = {wy_clamp(cells.x, patch->low[0], patch->high[0]), wy_clamp(cells.y, patch->low[1], patch->high[1])};
    double floor = wy_patch_floor(patch, nearest.x, nearest.y), height = finder->point.z - floor;
    double apart = wy_flat_distance(cells, nearest) * cell_size;
    Vec2 at = apart > 0 ? wy_from_cells(ground, tile, nearest.x, nearest.y) : wy_flat(finder->point);
    Candidate candidate = {.footing = {tile, (uint32_t)(patch - tile->patches), finder->point, {at.x, at.y, floor}},
                           .cost = apart,
                           .needs_ray = apart > 0};
    if (finder->walks) {
        double reach = apart > 0 ? finder->rise : wy_rules(ground)->step_height + FLOOR_SLACK;
        if (!(patch->flags & PATCH_STANDS) || fabs(height) > reach) {
            return;
        }
        candidate.cost += fabs(height) + (apart > 0 && is_island(tile, patch) ? 2 * cell_size : 0);
    } else {
        double clearance = wy_min(FLOOR_SLACK, patch->clear / 2);
        double within = wy_clamp(height, clearance, patch->clear - clearance);
        bool is_inside = apart == 0 && height <= patch->clear &&
                         (patch->flags & PATCH_STANDS ? height >= -FLOOR_SLACK : height >= 3 * FLOOR_SLACK);
        // `clear` is the patch's lowest part, so a place above that may still be in it.
        if (height < -2 * cell_size - FLOOR_SLACK) {
            return;
        }
        candidate.footing.entry.z = is_inside ? finder->point.z : floor + within;
        candidate.needs_ray = !is_inside;
        candidate.cost +=
            (is_inside ? 0 : fabs(height - within)) + (patch->flags & PATCH_IN_DOOR ? FAR_REACH * cell_size : 0);
    }
    offer(finder, candidate);
}

// Tries the patches within `reach` cells. False if memory ran out.
static bool gather(Finder *finder, double reach) {
    TileRange range = wy_tiles_around(finder->ground, wy_flat(finder->point), wy_flat(finder->point), reach);
    finder->count = 0;
    for (int32_t y = range.low[1]; y <= range.high[1]; y++) {
        for (int32_t x = range.low[0]; x <= range.high[0]; x++) {
            Tile *tile = wy_tile_at(finder->ground, x, y);
            if (!tile) {
                return false;
            }
            Vec2 cells = wy_to_cells(finder->ground, tile->at, wy_flat(finder->point));
            int least[2] = {(int)-floor(reach - cells.x), (int)-floor(reach - cells.y)};
            int most[2] = {(int)floor(cells.x + reach), (int)floor(cells.y + reach)};
            // Patches are in the order of their first rows.
            for (const Patch *patch = tile->patches;
                 patch < tile->patches + tile->patch_count && patch->low[1] <= most[1]; patch++) {
                if ((patch->low[0] <= most[0]) & (patch->high[0] >= least[0]) & (patch->high[1] >= least[1])) {
                    try_patch(finder, tile, patch, cells);
                }
            }
        }
    }
    return true;
}

// A height above the floor that clears a step, and is still well under the ceiling.
static double above_a_step(const GroundRules *rules) {
    return wy_min(rules->step_height + FLOOR_SLACK, rules->headroom / 2);
}

static bool is_confirmed(const Finder *finder, const Candidate *candidate) {
    if (!candidate->needs_ray) {
        return true;
    }
    const Ground *ground = finder->ground;
    Vec3 from = finder->point, to = candidate->footing.entry;
    if (finder->walks) {
        from.z = to.z = wy_max(from.z, to.z) + above_a_step(wy_rules(ground));
    }
    Ray ray = {.from = wy_from_ground(ground, from),
               .to = wy_from_ground(ground, to),
               .purpose = finder->walks ? RAY_ON_FOOT : RAY_THROUGH_AIR};
    wy_level_cast(ground->level, &ray, 1);
    const Patch *patch = &candidate->footing.tile->patches[candidate->footing.patch];
    return ray.transmission == 1 || (ray.transmission > 0 && (patch->flags & PATCH_IN_DOOR));
}

static wary_status find_within(Finder *finder, double reach, Footing *footing) {
    if (!gather(finder, reach)) {
        return WARY_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < finder->count; i++) {
        // Every way out of a cell in a door pays for the door, so for sound it is the last resort.
        const Footing *found = &finder->candidates[i].footing;
        bool must_wait =
            reach < FAR_REACH && !finder->walks && (found->tile->patches[found->patch].flags & PATCH_IN_DOOR);
        if (!must_wait && is_confirmed(finder, &finder->candidates[i])) {
            *footing = finder->candidates[i].footing;
            return WARY_OK;
        }
    }
    return WARY_NOT_FOUND;
}

static wary_status find_near(Finder *finder, Footing *footing) {
    if (!gather(finder, 0)) {
        return WARY_OUT_OF_MEMORY;
    }
    // Most places lie well inside a patch, and need no look at the others.
    if (finder->count > 0 && !finder->candidates[0].needs_ray) {
        *footing = finder->candidates[0].footing;
        return WARY_OK;
    }
    return find_within(finder, NEAR_REACH, footing);
}

double wy_probe_floor(const Ground *ground, Vec3 point, double above, double below, double otherwise) {
    Vec3 world = wy_from_ground(ground, point);
    Ray ray = {.from = wy_raised(ground, world, above), .to = wy_raised(ground, world, -below), .purpose = RAY_ON_FOOT};
    double fraction;
    return wy_level_blocker(ground->level, &ray, &fraction) ? point.z + above - fraction * (above + below) : otherwise;
}

wary_status wy_find_footing(Ground *ground, Vec3 place, bool walks, Footing *footing) {
    Finder finder;
    finder.ground = ground;
    finder.point = wy_to_ground(ground, place);
    finder.walks = walks;
    if (!walks) {
        wary_status status = find_near(&finder, footing);
        return status == WARY_NOT_FOUND ? find_within(&finder, FAR_REACH, footing) : status;
    }
    const GroundRules *rules = wy_rules(ground);
    if (ground->slope_degrees != rules->max_slope) {
        ground->slope_degrees = rules->max_slope;
        ground->steepest_slope = wy_steepest_slope(rules);
    }
    finder.rise = rules->step_height + rules->cell_size * ground->steepest_slope;
    // Feet that overhang a ledge are still on it, so the floor far below comes second.
    wary_status status = find_near(&finder, footing);
    if (status == WARY_NOT_FOUND) {
        finder.point.z = wy_probe_floor(ground, finder.point, FLOOR_SLACK, DEEPEST_DROP, wy_min(finder.point.z, 0));
        status = find_within(&finder, FAR_REACH, footing);
    }
    if (status == WARY_OK) {
        double height = footing->entry.z, above = above_a_step(rules);
        double usual = wy_is_on_plane(footing) ? 0 : height;
        double probed =
            wy_probe_floor(ground, (Vec3){finder.point.x, finder.point.y, height}, above, finder.rise, usual);
        // From a place on the very face of a wall, the ray is stopped as it starts.
        footing->point.z = probed < height + above - 0.02 ? probed : usual;
    }
    return status;
}

wary_status wy_ground_floor(Ground *ground, Vec3 position, Floor *floor) {
    Footing footing;
    wary_status status = wy_find_footing(ground, position, true, &footing);
    if (status == WARY_OK) {
        *floor = (Floor){wy_at_height(ground, position, footing.point.z), wy_is_on_plane(&footing)};
    }
    wy_keep_under_cap(ground);
    return status;
}
