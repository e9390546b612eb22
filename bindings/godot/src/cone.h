// Where one cone of sight reaches on a plane, for WaryVisionCone. Positions are wary's, in the host's units.
#ifndef WY_CONE_H
#define WY_CONE_H

#include "call.h"

typedef struct Point {
    double x, y, z;
} Point;

static inline Point wy_gd_along(Point from, Point way, double times) {
    return (Point){from.x + way.x * times, from.y + way.y * times, from.z + way.z * times};
}

static inline double wy_gd_dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// The plane that is looked at: level with the target's highest point, or in a side view upright through the eye.
typedef struct Plane {
    wary_id observer, target;
    Point eye;
    Point centre;        // its point nearest to the eye
    Point across, along; // its axes
    Point facing, right; // the observer's axes
    double meter;
    bool has_shadows; // the eye may see over what is tall enough to hide the target
} Plane;

typedef struct SightCone {
    Point to_centre; // the way that ranges and angles take to a target at the plane's centre
    double range, near_radius, back_offset;
    double cos_half_fov, cos_half_vertical;
    bool is_round;
    double least_visible;
    double clarity_per_unit; // the transmission that each unit of distance calls for
    double drawn_range;      // along the plane; never unlimited
} SightCone;

// Three corners for each, measured from the plane's centre.
typedef struct Triangles {
    Point *corners; // to be freed
    uint32_t count;
} Triangles;

typedef struct Tracer {
    wary_world *world;
    const Plane *plane;
    const SightCone *cone;
    double precision;
    wary_status status;
} Tracer;

enum { MOST_SPANS = 3 };

// A line out from the plane's centre.
typedef struct Bearing {
    double angle;
    Point way;
    double start, end;             // of the part that the cone holds
    double limits[2 * MOST_SPANS]; // where each stretch that is seen starts and ends
    uint32_t limit_count;
    bool is_in_doubt; // its neighbours do not vouch that the first thing in its way is a plain wall
    bool is_complex;  // it meets glass, smoke or low cover
    bool is_settled;  // no corner lies between it and the next
    struct Bearing *next;
} Bearing;

// Fills in the way, range and limits of each, from its angle.
void wy_gd_trace_bearings(Tracer *tracer, Bearing *bearings, uint32_t count);

wary_status wy_gd_trace_cone(wary_world *world, const Plane *plane, const SightCone *cone, Triangles *triangles);

wary_status wy_gd_trace_cones(Call *call);
// read_pose(actor) gives numbers that change whenever its eye moves or turns.
wary_status wy_gd_read_pose(Call *call);

#endif
