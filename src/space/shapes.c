#include "space/shapes.h"

// Shapes are this much larger than they say, so that rounding opens no gap between two that touch.
static const double SKIN = 1e-9;

bool wy_trim(Trimmed *trimmed, const Placed *placed, const Ray *ray) {
    double length = wy_distance(ray->to, ray->from);
    if (length <= 2 * RAY_END) {
        return false;
    }
    *trimmed = (Trimmed){wy_local_segment(placed, ray), RAY_END / length};
    return true;
}

// Narrows [*first, *last] to where one coordinate is within `half` of 0.
static void clip(double origin, double direction, double half, double *first, double *last) {
    half += SKIN;
    if (direction == 0) {
        *first = fabs(origin) <= half ? *first : MISSED;
        return;
    }
    double low = (-half - origin) / direction;
    double high = (half - origin) / direction;
    *first = wy_max(*first, wy_min(low, high));
    *last = wy_min(*last, wy_max(low, high));
}

// The part of a ray that lies inside a shape. There is none if `first` is past `last`.
typedef struct Chord {
    double first, last;
} Chord;

static Chord box_chord(const Trimmed *ray, Vec3 half) {
    const Segment *segment = &ray->segment;
    Chord chord = {ray->trim, 1 - ray->trim};
    clip(segment->origin.x, segment->direction.x, half.x, &chord.first, &chord.last);
    clip(segment->origin.y, segment->direction.y, half.y, &chord.first, &chord.last);
    clip(segment->origin.z, segment->direction.z, half.z, &chord.first, &chord.last);
    return chord;
}

// It works from the closest approach, which stays accurate for a small sphere far along the ray.
static Chord sphere_chord(const Trimmed *ray, double radius) {
    const Segment *segment = &ray->segment;
    double speed_squared = wy_dot(segment->direction, segment->direction);
    double closest = speed_squared > 0 ? -wy_dot(segment->origin, segment->direction) / speed_squared : 0;
    Vec3 offset = wy_add(segment->origin, wy_scale(segment->direction, closest));
    double depth_squared = (radius + SKIN) * (radius + SKIN) - wy_dot(offset, offset);
    if (depth_squared < 0) {
        return (Chord){MISSED, 0};
    }
    double half_chord = speed_squared > 0 ? sqrt(depth_squared / speed_squared) : 1;
    return (Chord){wy_max(ray->trim, closest - half_chord), wy_min(1 - ray->trim, closest + half_chord)};
}

WY_INLINE Chord chord_of(const Occluder *occluder, Trimmed local, int32_t up) {
    if (occluder->endless) {
        local.segment = (Segment){wy_on_ground(local.segment.origin, up), wy_on_ground(local.segment.direction, up)};
    }
    return occluder->shape == WARY_SHAPE_BOX ? box_chord(&local, occluder->half_extents)
                                             : sphere_chord(&local, occluder->radius);
}

double wy_meters_inside(const Placed *placed, const Occluder *occluder, const Ray *ray, int32_t up) {
    Chord chord = chord_of(occluder, (Trimmed){wy_local_segment(placed, ray), 0}, up);
    return wy_max(chord.last - chord.first, 0) * wy_distance(ray->to, ray->from);
}

static double ground_cross(Vec3 a, Vec3 b, int32_t up) {
    return up == WARY_UP_Z ? a.x * b.y - a.y * b.x : a.x * b.z - a.z * b.x;
}

// A ray along the wall does not cross it.
static double meet_wall(const Trimmed *ray, Vec3 from, Vec3 to, int32_t up) {
    Vec3 direction = ray->segment.direction;
    Vec3 along = wy_on_ground(wy_sub(to, from), up);
    Vec3 start = wy_sub(from, ray->segment.origin);
    double slant = ground_cross(direction, along, up);
    if (fabs(slant) <= SKIN * wy_taxicab(direction) * wy_taxicab(along)) {
        return MISSED;
    }
    double on_wall = ground_cross(start, direction, up) / slant;
    double on_ray = ground_cross(start, along, up) / slant;
    bool crosses = on_wall >= -SKIN && on_wall <= 1 + SKIN && on_ray >= ray->trim && on_ray <= 1 - ray->trim;
    return crosses ? on_ray : MISSED;
}

double wy_meet_primitive(const Placed *placed, const Occluder *occluder, const Ray *ray, int32_t up) {
    Trimmed local;
    if (!wy_trim(&local, placed, ray)) {
        return MISSED;
    }
    if (occluder->shape == WARY_SHAPE_WALL) {
        return meet_wall(&local, occluder->from, occluder->to, up);
    }
    Chord chord = chord_of(occluder, local, up);
    return chord.first <= chord.last ? chord.first : MISSED;
}

static bool between(double value, double a, double b, double c, double slack) {
    return value >= wy_min(a, wy_min(b, c)) - slack && value <= wy_max(a, wy_max(b, c)) + slack;
}

// The edge tests forgive more than rounding can cost, so a ray through a shared edge meets both triangles. The last
// test keeps a grazing hit inside the triangle's box, which is what lets trees skip triangles safely.
double wy_meet_triangle(const Trimmed *ray, const float *lane, uint32_t lanes) {
    Vec3 a = {lane[0], lane[lanes], lane[2 * lanes]};
    Vec3 b = {lane[3 * lanes], lane[4 * lanes], lane[5 * lanes]};
    Vec3 c = {lane[6 * lanes], lane[7 * lanes], lane[8 * lanes]};
    Vec3 direction = ray->segment.direction;
    Vec3 ab = wy_sub(b, a);
    Vec3 ac = wy_sub(c, a);
    Vec3 to_corner = wy_sub(a, ray->segment.origin);
    Vec3 normal = wy_cross(ab, ac);
    Vec3 sweep = wy_cross(to_corner, direction);
    double slant = wy_dot(direction, normal);
    double sign = slant < 0 ? -1 : 1;
    double u = sign * wy_dot(sweep, ac);
    double v = -sign * wy_dot(sweep, ab);

    double size = lane[ROW_EDGE_BOUND * lanes];
    double length = wy_taxicab(direction);
    double error = 0x1p-46 * (length + size) * length * size;
    if (fabs(slant) <= 4 * error || u < -error || v < -error || u + v > fabs(slant) + error) {
        return MISSED;
    }
    double t = wy_dot(to_corner, normal) / slant;
    Vec3 point = wy_add(ray->segment.origin, wy_scale(direction, t));
    double slack = 0x1p-24 * (length + wy_taxicab(ray->segment.origin));
    bool met = t >= ray->trim && t <= 1 - ray->trim && between(point.x, a.x, b.x, c.x, slack) &&
               between(point.y, a.y, b.y, c.y, slack) && between(point.z, a.z, b.z, c.z, slack);
    return met ? t : MISSED;
}
