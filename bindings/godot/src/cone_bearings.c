// Finds which stretches of each bearing are seen. Most end at a plain wall, which two batches of rays settle; only
// those with glass, smoke or low cover are followed ray by ray.
#include "cone.h"

#include <math.h>
#include <stdlib.h>

enum { RANGE_SAMPLES = 16, RANGE_HALVINGS = 14 };

// The same test as sight's own, of range and angle.
static bool holds(const Tracer *tracer, Point way, double distance) {
    const SightCone *cone = tracer->cone;
    const Plane *plane = tracer->plane;
    Point line = wy_gd_along(cone->to_centre, way, distance);
    double length = sqrt(wy_gd_dot(line, line));
    // Sight forgives half a metre of what the eye's height adds.
    double counted = fmax(distance, length - plane->meter / 2);
    if (counted > cone->range || counted < cone->near_radius) {
        return false;
    }
    line = wy_gd_along(line, plane->facing, cone->back_offset);
    length = sqrt(wy_gd_dot(line, line));
    double ahead = wy_gd_dot(line, plane->facing);
    if (cone->is_round) {
        return ahead >= cone->cos_half_fov * length;
    }
    double level = hypot(ahead, wy_gd_dot(line, plane->right));
    return ahead >= cone->cos_half_fov * level && level >= cone->cos_half_vertical * length;
}

static double find_rim(const Tracer *tracer, Point way, double inside, double outside) {
    for (int i = 0; i < RANGE_HALVINGS; i++) {
        double middle = (inside + outside) / 2;
        *(holds(tracer, way, middle) ? &inside : &outside) = middle;
    }
    return inside;
}

// The part of a bearing that the cone holds. False if there is none.
static bool find_range(const Tracer *tracer, Point way, double *start, double *end) {
    const SightCone *cone = tracer->cone;
    // A narrow cone that points down may hold little more than where its axis meets the plane.
    Point facing = tracer->plane->facing;
    double descent = wy_gd_dot(cone->to_centre, facing);
    double inside = descent > 0 ? wy_gd_dot(cone->to_centre, cone->to_centre) / descent * wy_gd_dot(way, facing) : 0;
    for (int i = 0; inside <= 0 || inside > cone->drawn_range || !holds(tracer, way, inside); i++) {
        if (i == RANGE_SAMPLES) {
            return false;
        }
        inside = cone->drawn_range * (RANGE_SAMPLES - i) / RANGE_SAMPLES;
    }
    *start = find_rim(tracer, way, inside, 0);
    *end = holds(tracer, way, cone->drawn_range) ? cone->drawn_range : find_rim(tracer, way, inside, cone->drawn_range);
    return true;
}

static wary_ray aim(const Tracer *tracer, Point from, Point way, double distance) {
    Point to = wy_gd_along(tracer->plane->centre, way, distance);
    return (wary_ray){.from = {from.x, from.y, from.z},
                      .to = {to.x, to.y, to.z},
                      .observer = tracer->plane->observer,
                      .target = tracer->plane->target,
                      .purpose = WARY_RAY_SIGHT};
}

// After a failure every ray stays blocked, so the tracing runs out by itself.
static void cast(Tracer *tracer, wary_ray *rays, uint32_t count, bool finds_blockers) {
    if (tracer->status == WARY_OK) {
        tracer->status = wary_rays_cast(tracer->world, rays, sizeof *rays, count, finds_blockers);
    }
}

static bool is_clear_enough(const Tracer *tracer, const wary_ray *ray, double distance) {
    return ray->transmission > 0 && ray->transmission >= tracer->cone->least_visible &&
           ray->transmission >= fmin(1, tracer->cone->clarity_per_unit * distance);
}

// `blocked_at`, if given, gets the share of the way to the first blocker.
static bool gets_through(Tracer *tracer, Point from, Point way, double distance, double *blocked_at) {
    wary_ray ray = aim(tracer, from, way, distance);
    cast(tracer, &ray, 1, blocked_at != NULL);
    if (blocked_at) {
        *blocked_at = ray.fraction;
    }
    return is_clear_enough(tracer, &ray, distance);
}

static double find_edge(Tracer *tracer, Point from, Point way, double seen, double hidden) {
    while (fabs(seen - hidden) > tracer->precision) {
        double middle = (seen + hidden) / 2;
        *(gets_through(tracer, from, way, middle, NULL) ? &seen : &hidden) = middle;
    }
    return seen;
}

// How far between `start` and `end` sight gets from `from`, which is over or at the distance `foot` on the bearing.
static double find_reach(Tracer *tracer, Point from, double foot, Point way, double start, double end) {
    double share;
    if (gets_through(tracer, from, way, end, &share)) {
        return end;
    }
    double blocker = fmax(start, foot + (end - foot) * share);
    double behind = blocker + tracer->precision;
    // A ray tells only of its first blocker, which may be glass, smoke or a lintel.
    bool goes_on = behind < end && gets_through(tracer, from, way, behind, NULL);
    return goes_on ? find_edge(tracer, from, way, behind, end) : blocker;
}

static void follow_closely(Tracer *tracer, Bearing *bearing) {
    const Plane *plane = tracer->plane;
    Point way = bearing->way;
    double start = bearing->start, end = bearing->end;
    bearing->limit_count = 0;
    end = find_reach(tracer, plane->eye, 0, way, start, end);
    double last = end - tracer->precision;
    while (start < last && bearing->limit_count < 2 * MOST_SPANS) {
        // A ray along the plane finds what the eye sees over, but a target can hide behind.
        Point level = wy_gd_along(plane->centre, way, start);
        double shadow = plane->has_shadows ? find_reach(tracer, level, start, way, start, last) : last;
        if (shadow > start) {
            bearing->limits[bearing->limit_count++] = start;
            bearing->limits[bearing->limit_count++] = shadow < last ? shadow : end;
        }
        if (shadow >= last || !gets_through(tracer, plane->eye, way, last, NULL)) {
            break;
        }
        start = find_edge(tracer, plane->eye, way, last, shadow);
    }
}

// Takes each bearing to end at the first thing in its way.
static void find_walls(Tracer *tracer, Bearing *bearings, uint32_t count, wary_ray *rays) {
    const Plane *plane = tracer->plane;
    wary_ray *ray = rays;
    for (Bearing *bearing = bearings; bearing < bearings + count; bearing++) {
        bearing->way = wy_gd_along((Point){0}, plane->across, cos(bearing->angle));
        bearing->way = wy_gd_along(bearing->way, plane->along, sin(bearing->angle));
        if (find_range(tracer, bearing->way, &bearing->start, &bearing->end)) {
            bearing->limit_count = 2;
            *ray++ = aim(tracer, plane->eye, bearing->way, bearing->end);
        }
    }
    cast(tracer, rays, (uint32_t)(ray - rays), true);
    ray = rays;
    for (Bearing *bearing = bearings; bearing < bearings + count; bearing++) {
        if (bearing->limit_count) {
            bool is_clear = is_clear_enough(tracer, ray, bearing->end);
            bearing->limits[0] = bearing->start;
            bearing->limits[1] = is_clear ? bearing->end : fmax(bearing->start, bearing->end * ray->fraction);
            bearing->is_complex = !is_clear && ray->transmission > 0;
            ray++;
        }
    }
}

static bool may_go_on(const Tracer *tracer, const Bearing *bearing) {
    return bearing->is_in_doubt && bearing->limit_count && bearing->limits[1] + tracer->precision < bearing->end;
}

static bool may_have_shadows(const Tracer *tracer, const Bearing *bearing) {
    return bearing->is_in_doubt && tracer->plane->has_shadows &&
           bearing->limits[1] - tracer->precision > bearing->start;
}

// Looks behind each wall, and for low cover before it.
static void check_walls(Tracer *tracer, Bearing *bearings, uint32_t count, wary_ray *rays) {
    wary_ray *ray = rays;
    for (const Bearing *bearing = bearings; bearing < bearings + count; bearing++) {
        if (may_go_on(tracer, bearing)) {
            *ray++ = aim(tracer, tracer->plane->eye, bearing->way, bearing->limits[1] + tracer->precision);
        }
        if (may_have_shadows(tracer, bearing)) {
            Point level = wy_gd_along(tracer->plane->centre, bearing->way, bearing->start);
            *ray++ = aim(tracer, level, bearing->way, bearing->limits[1] - tracer->precision);
        }
    }
    cast(tracer, rays, (uint32_t)(ray - rays), false);
    ray = rays;
    for (Bearing *bearing = bearings; bearing < bearings + count; bearing++) {
        if (may_go_on(tracer, bearing)) {
            bearing->is_complex |= is_clear_enough(tracer, ray++, bearing->limits[1]);
        }
        if (may_have_shadows(tracer, bearing)) {
            bearing->is_complex |= !is_clear_enough(tracer, ray++, bearing->limits[1]);
        }
    }
}

void wy_gd_trace_bearings(Tracer *tracer, Bearing *bearings, uint32_t count) {
    wary_ray *rays = wy_gd_must_allocate(sizeof *rays * 2 * count);
    find_walls(tracer, bearings, count, rays);
    check_walls(tracer, bearings, count, rays);
    free(rays);
    for (Bearing *bearing = bearings; bearing < bearings + count; bearing++) {
        if (bearing->is_complex) {
            follow_closely(tracer, bearing);
        } else if (bearing->limits[1] - tracer->precision <= bearing->start) {
            bearing->limit_count = 0;
        }
    }
}
