// Traces a cone along bearings from the plane's centre, and halves the gap between two until they agree, which finds
// corners. The bearings are fixed in the world, so that a thin pillar's shadow does not flicker as the observer turns.
#include "cone.h"

#include <math.h>
#include <stdlib.h>

enum { SECTORS = 48, SHORT_CONE_SECTORS = 32, MOST_HALVINGS = 6, MOST_BEARINGS = 1024 };

static const double TURN = 6.283185307179586;
// In metres. The precision is more than the centimetre at a ray's end that meets nothing.
static const double PRECISION = 0.03, SHORT_CONE = 12;

// Whether the limits of the bearing between two others lie on one arc with theirs, or on one straight line.
static bool is_smooth(double precision, const Bearing *first, const Bearing *middle, const Bearing *last) {
    if (first->limit_count != middle->limit_count || last->limit_count != middle->limit_count) {
        return false;
    }
    double narrowing = cos(middle->angle - first->angle);
    for (uint32_t i = 0; i < middle->limit_count; i++) {
        double a = first->limits[i], b = last->limits[i], between = middle->limits[i];
        double on_line = a + b > 0 ? 2 * a * b * narrowing / (a + b) : 0;
        bool is_arc = fabs(a - between) + fabs(b - between) < precision;
        if (!is_arc && fabs(on_line - between) > precision) {
            return false;
        }
    }
    return true;
}

// Whether two neighbours end on one surface that faces the eye.
static bool is_level(const Bearing *first, const Bearing *last) {
    bool agree = first->limit_count == last->limit_count;
    for (uint32_t i = 0; agree && i < first->limit_count; i++) {
        agree = fabs(first->limits[i] - last->limits[i]) <= 2 * (last->angle - first->angle) * first->limits[i] + 1e-3;
    }
    return agree;
}

static double end_of(const Bearing *bearing) {
    return bearing->limit_count ? bearing->limits[bearing->limit_count - 1] : 0;
}

// Says which of the gaps on either side of a new bearing need no further look.
static void settle_gaps(double precision, Bearing *first, int halvings) {
    Bearing *middle = first->next;
    const Bearing *last = middle->next;
    double farthest = fmax(end_of(middle), fmax(end_of(first), end_of(last)));
    if ((middle->angle - first->angle) * farthest < precision || is_smooth(precision, first, middle, last)) {
        first->is_settled = middle->is_settled = true;
    } else if (halvings > 2 && is_level(first, middle) != is_level(middle, last)) {
        // A shadow's edge is in one half, and the other needs no rays.
        (is_level(first, middle) ? first : middle)->is_settled = true;
    }
}

// Returns how many bearings there now are.
static uint32_t halve_gaps(Tracer *tracer, Bearing *bearings, uint32_t count, int halvings) {
    uint32_t total = count;
    for (Bearing *first = bearings; first < bearings + count && total < MOST_BEARINGS; first++) {
        Bearing *last = first->next;
        if (last && !first->is_settled) {
            first->next = &bearings[total++];
            *first->next = (Bearing){.angle = (first->angle + last->angle) / 2,
                                     .next = last,
                                     .is_in_doubt = halvings == 1 || first->is_complex || last->is_complex};
        }
    }
    if (total > count) {
        wy_gd_trace_bearings(tracer, bearings + count, total - count);
    }
    for (Bearing *first = bearings; first < bearings + count; first++) {
        if (first->next && first->next >= bearings + count) {
            settle_gaps(tracer->precision, first, halvings);
        }
    }
    return total;
}

static uint32_t lay_out_sectors(const Plane *plane, int sectors, Bearing *bearings) {
    // The way that it faces is a bearing too, or a narrow cone might fall between two.
    double ahead = TURN / 2 + atan2(-wy_gd_dot(plane->facing, plane->along), -wy_gd_dot(plane->facing, plane->across));
    uint32_t count = 0;
    for (int sector = 0; sector <= sectors; sector++) {
        double angle = TURN * sector / sectors;
        if (count && bearings[count - 1].angle < ahead && ahead < angle) {
            bearings[count++].angle = ahead;
        }
        bearings[count++].angle = angle;
    }
    for (uint32_t i = 0; i < count; i++) {
        bearings[i].next = i + 1 < count ? &bearings[i + 1] : NULL;
        bearings[i].is_in_doubt = true;
    }
    return count;
}

static void add_corner(Triangles *triangles, Point way, double distance) {
    triangles->corners[triangles->count++] = wy_gd_along((Point){0}, way, distance);
}

// Two bearings that disagree are a hair apart, so either one's spans will do for both.
static void fill_between(Triangles *triangles, const Bearing *first, const Bearing *last) {
    const double *others = first->limit_count == last->limit_count ? last->limits : first->limits;
    for (uint32_t i = 0; i < first->limit_count; i += 2) {
        add_corner(triangles, first->way, first->limits[i]);
        add_corner(triangles, first->way, first->limits[i + 1]);
        add_corner(triangles, last->way, others[i + 1]);
        add_corner(triangles, first->way, first->limits[i]);
        add_corner(triangles, last->way, others[i + 1]);
        add_corner(triangles, last->way, others[i]);
    }
}

wary_status wy_gd_trace_cone(wary_world *world, const Plane *plane, const SightCone *cone, Triangles *triangles) {
    Tracer tracer = {world, plane, cone, PRECISION * plane->meter, WARY_OK};
    Bearing *bearings = wy_gd_must_allocate(MOST_BEARINGS * sizeof *bearings);
    uint32_t count =
        lay_out_sectors(plane, cone->drawn_range < SHORT_CONE * plane->meter ? SHORT_CONE_SECTORS : SECTORS, bearings);
    wy_gd_trace_bearings(&tracer, bearings, count);
    for (int halvings = 1; halvings <= MOST_HALVINGS; halvings++) {
        count = halve_gaps(&tracer, bearings, count, halvings);
    }
    *triangles = (Triangles){.corners = wy_gd_must_allocate(sizeof(Point) * 6 * MOST_SPANS * count)};
    for (const Bearing *bearing = bearings; bearing->next; bearing = bearing->next) {
        fill_between(triangles, bearing, bearing->next);
    }
    free(bearings);
    return tracer.status;
}
