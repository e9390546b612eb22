// Traces a cone along bearings from the plane's centre, and halves the gap between two until they agree, which finds
// corners. The bearings are fixed in the world, so that a thin pillar's shadow does not flicker as the observer turns.
#include "cone.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SECTORS = 48, MOST_HALVINGS = 8, MOST_SPANS = 3, RANGE_SAMPLES = 16, RANGE_HALVINGS = 14 };

static const double TURN = 6.283185307179586;
// In metres. It is more than the centimetre at a ray's end that meets nothing.
static const double PRECISION = 0.03;

typedef struct Tracer {
    wary_world *world;
    const Plane *plane;
    const SightCone *cone;
    Triangles *triangles;
    double precision;
    wary_status status;
} Tracer;

// The stretches of one bearing that are seen, as the distances at which each starts and ends.
typedef struct Bearing {
    double angle;
    Point way;
    double limits[2 * MOST_SPANS];
    uint32_t limit_count;
} Bearing;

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

// Whether sight gets from `from` to a place on the bearing. `blocked_at` gets the share of the way to the first
// blocker.
static bool gets_through(Tracer *tracer, Point from, Point way, double distance, double *blocked_at) {
    Point to = wy_gd_along(tracer->plane->centre, way, distance);
    wary_ray ray = {.from = {from.x, from.y, from.z},
                    .to = {to.x, to.y, to.z},
                    .observer = tracer->plane->observer,
                    .target = tracer->plane->target,
                    .purpose = WARY_RAY_SIGHT};
    if (tracer->status == WARY_OK) {
        tracer->status = wary_rays_cast(tracer->world, &ray, sizeof ray, 1, blocked_at != NULL);
    }
    if (blocked_at) {
        *blocked_at = ray.fraction;
    }
    return ray.transmission > 0 && ray.transmission >= tracer->cone->least_visible &&
           ray.transmission >= fmin(1, tracer->cone->clarity_per_unit * distance);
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

static Bearing trace_bearing(Tracer *tracer, double angle) {
    const Plane *plane = tracer->plane;
    Point way = wy_gd_along(wy_gd_along((Point){0}, plane->across, cos(angle)), plane->along, sin(angle));
    Bearing bearing = {.angle = angle, .way = way};
    double start, end;
    if (!find_range(tracer, way, &start, &end)) {
        return bearing;
    }
    end = find_reach(tracer, plane->eye, 0, way, start, end);
    double last = end - tracer->precision;
    while (start < last && bearing.limit_count < 2 * MOST_SPANS) {
        // A ray along the plane finds what the eye sees over, but a target can hide behind.
        Point level = wy_gd_along(plane->centre, way, start);
        double shadow = plane->has_shadows ? find_reach(tracer, level, start, way, start, last) : last;
        if (shadow > start) {
            bearing.limits[bearing.limit_count++] = start;
            bearing.limits[bearing.limit_count++] = shadow < last ? shadow : end;
        }
        if (shadow >= last || !gets_through(tracer, plane->eye, way, last, NULL)) {
            break;
        }
        start = find_edge(tracer, plane->eye, way, last, shadow);
    }
    return bearing;
}

// Whether the limits of the bearing between two others lie on one arc with theirs, or on one straight line.
static bool is_smooth(const Tracer *tracer, const Bearing *first, const Bearing *middle, const Bearing *last) {
    if (first->limit_count != middle->limit_count || last->limit_count != middle->limit_count) {
        return false;
    }
    double narrowing = cos(middle->angle - first->angle);
    for (uint32_t i = 0; i < middle->limit_count; i++) {
        double a = first->limits[i], b = last->limits[i], between = middle->limits[i];
        double on_line = a + b > 0 ? 2 * a * b * narrowing / (a + b) : 0;
        bool is_arc = fabs(a - between) + fabs(b - between) < tracer->precision;
        if (!is_arc && fabs(on_line - between) > tracer->precision) {
            return false;
        }
    }
    return true;
}

static void add_corner(Triangles *triangles, Point way, double distance) {
    if (triangles->count == triangles->capacity) {
        triangles->capacity = 2 * triangles->capacity + 1024;
        Point *grown = wy_gd_must_allocate(triangles->capacity * sizeof *grown);
        if (triangles->corners) {
            memcpy(grown, triangles->corners, triangles->count * sizeof *grown);
        }
        free(triangles->corners);
        triangles->corners = grown;
    }
    triangles->corners[triangles->count++] = wy_gd_along((Point){0}, way, distance);
}

// Two bearings that disagree are a hair apart, so either one's spans will do for both.
static void fill_between(Tracer *tracer, const Bearing *first, const Bearing *last) {
    const double *others = first->limit_count == last->limit_count ? last->limits : first->limits;
    for (uint32_t i = 0; i < first->limit_count; i += 2) {
        add_corner(tracer->triangles, first->way, first->limits[i]);
        add_corner(tracer->triangles, first->way, first->limits[i + 1]);
        add_corner(tracer->triangles, last->way, others[i + 1]);
        add_corner(tracer->triangles, first->way, first->limits[i]);
        add_corner(tracer->triangles, last->way, others[i + 1]);
        add_corner(tracer->triangles, last->way, others[i]);
    }
}

static double end_of(const Bearing *bearing) {
    return bearing->limit_count ? bearing->limits[bearing->limit_count - 1] : 0;
}

// NOLINTNEXTLINE(misc-no-recursion): it is at most MOST_HALVINGS deep.
static void trace_sector(Tracer *tracer, const Bearing *first, const Bearing *last, int halvings) {
    Bearing middle = trace_bearing(tracer, (first->angle + last->angle) / 2);
    double farthest = fmax(end_of(&middle), fmax(end_of(first), end_of(last)));
    bool is_narrow = (middle.angle - first->angle) * farthest < tracer->precision;
    if (halvings == MOST_HALVINGS || is_narrow || is_smooth(tracer, first, &middle, last)) {
        fill_between(tracer, first, &middle);
        fill_between(tracer, &middle, last);
    } else {
        trace_sector(tracer, first, &middle, halvings + 1);
        trace_sector(tracer, &middle, last, halvings + 1);
    }
}

wary_status wy_gd_trace_cone(wary_world *world, const Plane *plane, const SightCone *cone, Triangles *triangles) {
    Tracer tracer = {world, plane, cone, triangles, PRECISION * plane->meter, WARY_OK};
    // The way that it faces is a bearing too, or a narrow cone might fall between two.
    double ahead = TURN / 2 + atan2(-wy_gd_dot(plane->facing, plane->along), -wy_gd_dot(plane->facing, plane->across));
    Bearing previous = trace_bearing(&tracer, 0);
    for (int sector = 1; sector <= SECTORS;) {
        double angle = TURN * sector / SECTORS;
        bool is_ahead = previous.angle < ahead && ahead < angle;
        Bearing next = trace_bearing(&tracer, is_ahead ? ahead : angle);
        trace_sector(&tracer, &previous, &next, 1);
        previous = next;
        sector += !is_ahead;
    }
    return tracer.status;
}
