// Which of a sense's cones hold a target, and how much of it. It is inline for the batches.
#ifndef WY_FRAMING_H
#define WY_FRAMING_H

#include "sense/sense.h"

// The way to a target in the observer's own axes: x forward, y up and z right.
Vec3 wy_in_view(const Scene *scene, const Body *observer, Vec3 way);

// The way to the target from the cone's apex.
WY_INLINE Vec3 wy_from_apex(const Body *observer, const Cone *cone, Vec3 way) {
    return cone->back_offset > 0 ? wy_add(way, wy_scale(wy_widen(observer->facing), cone->back_offset)) : way;
}

WY_INLINE bool wy_within_round_cone(const Cone *cone, Vec3 facing, Vec3 way, double distance) {
    return wy_dot(way, facing) >= cone->cos_half_fov * distance;
}

// For any cone, such as one with a `vertical_fov` or a `back_offset`.
bool wy_within_shaped_cone(const Scene *scene, const Body *observer, const Cone *cone, Vec3 way);

WY_INLINE bool wy_within_range(const Cone *cone, double distance) {
    return distance <= cone->farthest && distance >= cone->nearest;
}

// The way to a place, its length, and the distance that ranges and curves take it to be.
typedef struct Sightline {
    Vec3 way;
    double length, distance;
} Sightline;

// An eye is a little above a chest, so the way between them is a little longer than that between the feet. Up to half a
// metre of that is forgiven, so that a range of 30 m still reaches someone who stands 30 m away.
WY_INLINE Sightline wy_line_of_length(double length, double between_positions) {
    return (Sightline){.length = length, .distance = wy_clamp(between_positions, length - 0.5, length)};
}

WY_INLINE Sightline wy_line_from_eye(Vec3 way, double between_positions) {
    Sightline line = wy_line_of_length(wy_length(way), between_positions);
    line.way = way;
    return line;
}

// The first of a sense's cones that holds a place, or NULL. It reads only the observer's side of the pairing.
WY_INLINE const Cone *wy_cone_holding(const Pairing *pairing, const Cone *cones, const Sightline *line) {
    const Body *observer = pairing->observer_body;
    const Cone *end = cones + pairing->sense->cone_count;
    do {
        if (wy_within_range(cones, line->distance) &&
            (WY_RARELY(cones->is_shaped)
                 ? wy_within_shaped_cone(pairing->scene, observer, cones, line->way)
                 : wy_within_round_cone(cones, wy_widen(observer->facing), line->way, line->length))) {
            return cones;
        }
    } while (++cones < end);
    return NULL;
}

// The ways from an observer to a target, which its senses share: from position to position, and for `from_eye`, from
// the eye to each point.
typedef struct Sightlines {
    Sightline direct;
    Vec3 *ways;                     // room for WARY_MAX_POINTS; it may be NULL if no sense has `from_eye`
    uint32_t point_count;           // 0 until a sense needs them
    Sightline shortest, longest;    // of those, without the way
    double least_ahead, most_ahead; // how far they go along the observer's facing
} Sightlines;

// A loop whose `ways` is a constant NULL loses all the code for points.
WY_INLINE bool wy_uses_points(const Sense *sense, const Sightlines *lines) {
    return lines->ways && sense->def.from_eye;
}

WY_INLINE void wy_start_sightlines(const Pairing *pairing, Sightlines *lines) {
    lines->direct.way = wy_sub(pairing->target_body->position, pairing->observer_body->position);
    lines->direct.length = lines->direct.distance = wy_length(lines->direct.way);
    lines->point_count = 0;
}

WY_INLINE void wy_add_point_sightlines(const Pairing *pairing, Sightlines *lines) {
    const Scene *scene = pairing->scene;
    const wary_offset *points = wy_points_of(scene, pairing->target);
    Vec3 eye = wy_eye_of(scene, pairing->observer), facing = wy_widen(pairing->observer_body->facing);
    uint32_t count = lines->point_count = pairing->target_body->point_count;
    double least_square = WY_NEVER, most_square = 0;
    lines->least_ahead = WY_NEVER;
    lines->most_ahead = -WY_NEVER;
    for (uint32_t i = 0; i < count; i++) {
        Vec3 way = lines->ways[i] = wy_sub(wy_place_on(scene, pairing->target_body, &points[i]), eye);
        least_square = wy_min(least_square, wy_dot(way, way));
        most_square = wy_max(most_square, wy_dot(way, way));
        lines->least_ahead = wy_min(lines->least_ahead, wy_dot(way, facing));
        lines->most_ahead = wy_max(lines->most_ahead, wy_dot(way, facing));
    }
    lines->shortest = wy_line_of_length(sqrt(least_square), lines->direct.distance);
    lines->longest = wy_line_of_length(sqrt(most_square), lines->direct.distance);
}

WY_INLINE Sightline wy_line_to_point(const Sightlines *lines, uint32_t point) {
    return wy_line_from_eye(lines->ways[point], lines->direct.distance);
}

static inline uint32_t wy_every_point(const Body *body) {
    return (uint32_t)(((uint64_t)1 << body->point_count) - 1);
}

// How much of a target lies in a sense's cones.
typedef struct Framing {
    const Cone *cone; // the first that holds any of it, or NULL
    uint32_t points;  // a bit for each that some cone holds
    double distance;  // of the nearest of those
} Framing;

// These two go by the extremes of the ways, and say true only where a test of each point would agree.

WY_INLINE bool wy_holds_every_point(const Cone *cone, const Sightlines *lines) {
    double needed = wy_max(cone->cos_half_fov * lines->shortest.length, cone->cos_half_fov * lines->longest.length);
    return (lines->least_ahead >= needed) & (lines->longest.distance <= cone->farthest) &
           (lines->shortest.distance >= cone->nearest) & !cone->is_shaped;
}

WY_INLINE bool wy_holds_no_point(const Cone *cone, const Sightlines *lines) {
    double needed = wy_min(cone->cos_half_fov * lines->shortest.length, cone->cos_half_fov * lines->longest.length);
    return ((lines->most_ahead < needed) & !cone->is_shaped) | (lines->shortest.distance > cone->farthest);
}

WY_INLINE Framing wy_frame(const Pairing *pairing, const Cone *cones, const Sightlines *lines) {
    uint32_t every_point = wy_every_point(pairing->target_body);
    if (!wy_uses_points(pairing->sense, lines)) {
        return (Framing){wy_cone_holding(pairing, cones, &lines->direct), every_point, lines->direct.distance};
    }
    if (pairing->scene->shortcuts && wy_holds_every_point(cones, lines)) {
        return (Framing){cones, every_point, lines->shortest.distance};
    }
    Framing framing = {NULL, 0, WY_NEVER};
    if (pairing->scene->shortcuts && pairing->sense->cone_count == 1 && wy_holds_no_point(cones, lines)) {
        return framing;
    }
    for (uint32_t i = 0; i < lines->point_count; i++) {
        Sightline line = wy_line_to_point(lines, i);
        const Cone *cone = wy_cone_holding(pairing, cones, &line);
        if (cone) {
            framing.cone = framing.cone && framing.cone < cone ? framing.cone : cone;
            framing.points |= 1U << i;
            framing.distance = wy_min(framing.distance, line.distance);
        }
    }
    return framing;
}

#endif
