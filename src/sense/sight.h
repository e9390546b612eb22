// Sight and proximity: the tests before a ray, and what the rays' answer means. They are inline for the batches.
#ifndef WY_SIGHT_H
#define WY_SIGHT_H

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

WY_INLINE double wy_zone_light(const Scene *scene, const Body *body) {
    return WY_RARELY(scene->has_zones) ? wy_level_light(scene->level, body->position) : 1;
}

WY_INLINE double wy_lit(const Scene *scene, const Body *body, const Look *look) {
    if (body->flags & BODY_SHADED) {
        return (look->light >= 0 ? look->light : wy_zone_light(scene, body)) * (1 - look->camouflage);
    }
    return wy_zone_light(scene, body);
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
WY_INLINE Sightline wy_line_from_eye(Vec3 way, double between_positions) {
    double length = wy_length(way);
    return (Sightline){way, length, wy_clamp(between_positions, length - 0.5, length)};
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
    uint32_t point_count; // 0 until a sense needs them
    Sightline points[WARY_MAX_POINTS];
} Sightlines;

WY_INLINE void wy_start_sightlines(const Pairing *pairing, Sightlines *lines) {
    lines->direct.way = wy_sub(pairing->target_body->position, pairing->observer_body->position);
    lines->direct.length = lines->direct.distance = wy_length(lines->direct.way);
    lines->point_count = 0;
}

WY_INLINE void wy_add_point_sightlines(const Pairing *pairing, Sightlines *lines) {
    const Scene *scene = pairing->scene;
    const wary_offset *points = wy_points_of(scene, pairing->target);
    Vec3 eye = wy_eye_of(scene, pairing->observer);
    uint32_t count = lines->point_count = pairing->target_body->point_count;
    for (uint32_t i = 0; i < count; i++) {
        lines->points[i] =
            wy_line_from_eye(wy_sub(wy_place_on(scene, pairing->target_body, &points[i]), eye), lines->direct.distance);
    }
}

static inline uint32_t wy_every_point(const Body *body) {
    return UINT32_MAX >> (WARY_MAX_POINTS - body->point_count);
}

// How much of a target lies in a sense's cones.
typedef struct Framing {
    const Cone *cone; // the first that holds any of it, or NULL
    uint32_t points;  // a bit for each that some cone holds
    double distance;  // of the nearest of those
} Framing;

WY_INLINE Framing wy_frame(const Pairing *pairing, const Cone *cones, const Sightlines *lines) {
    if (!pairing->sense->def.from_eye) {
        return (Framing){wy_cone_holding(pairing, cones, &lines->direct), wy_every_point(pairing->target_body),
                         lines->direct.distance};
    }
    if (lines->point_count == 1) {
        return (Framing){wy_cone_holding(pairing, cones, lines->points), 1, lines->points->distance};
    }
    Framing framing = {NULL, 0, WY_NEVER};
    for (uint32_t i = 0; i < lines->point_count; i++) {
        const Cone *cone = wy_cone_holding(pairing, cones, &lines->points[i]);
        if (cone) {
            framing.cone = framing.cone && framing.cone < cone ? framing.cone : cone;
            framing.points |= 1U << i;
            framing.distance = wy_min(framing.distance, lines->points[i].distance);
        }
    }
    return framing;
}

bool wy_is_in_view(const Scene *scene, const Sense *sense, uint32_t observer, uint32_t target);

// They apply while the sense is in contact. The danger map asks about a first sighting, so never for a stand-in.
WY_INLINE bool wy_has_wider_cones(const Pairing *pairing) {
    return pairing->target_body == wy_body(pairing->scene, pairing->target) &&
           wy_is_in_view(pairing->scene, pairing->sense, pairing->observer, pairing->target);
}

// The visible x lit that `full_clarity` asks for, this far into a cone.
WY_INLINE double wy_clarity_needed(const Sense *sense, const Cone *cone, double distance) {
    return sense->def.full_clarity > 0 && cone->range > 0 ? sense->def.full_clarity * distance / cone->range : 0;
}

// What the target needs now, given whether it is in contact.
WY_INLINE double wy_clarity_in_force(const Pairing *pairing, const Finding *finding) {
    return wy_has_wider_cones(pairing) ? finding->clarity_to_keep : finding->clarity_to_gain;
}

WY_INLINE bool wy_is_clear_enough(const Pairing *pairing, const Finding *finding, double clarity) {
    return clarity >= finding->clarity_to_gain || wy_at_least(clarity, wy_clarity_in_force(pairing, finding));
}

// Everything short of a ray. If no cone holds the target, the finding does not say why.
WY_INLINE bool wy_sight_reaches(const Pairing *pairing, Sightlines *lines, Finding *finding) {
    const Sense *sense = pairing->sense;
    if (sense->def.from_eye && lines->point_count == 0) {
        wy_add_point_sightlines(pairing, lines);
    }
    // The strength is the wider cone's even for a target just gained. If that waited for the next check, the meter
    // would depend on the tick rate.
    Framing wider = wy_frame(pairing, sense->lose_cones, lines);
    finding->reason = WARY_REASON_RANGE;
    if (!wider.cone) {
        return false;
    }
    const Cone *gaining = sense->cones == sense->lose_cones ? wider.cone : wy_frame(pairing, sense->cones, lines).cone;
    if (WY_RARELY(!gaining) && !wy_has_wider_cones(pairing)) {
        return false;
    }
    finding->distance = wider.distance;
    finding->points = wider.points;
    finding->strength = wider.cone->strength;
    finding->lit = wy_lit(pairing->scene, pairing->target_body, wy_look(pairing->scene, pairing->target));
    if (finding->lit < sense->least_lit) {
        return wy_fail(finding, WARY_REASON_DARK, finding->lit, sense->def.min_light);
    }
    finding->clarity_to_gain = finding->clarity_to_keep = 0;
    if (sense->def.full_clarity > 0) {
        finding->clarity_to_keep = wy_clarity_needed(sense, wider.cone, wider.distance);
        finding->clarity_to_gain =
            wy_max(wy_clarity_needed(sense, gaining ? gaining : wider.cone, wider.distance), finding->clarity_to_keep);
        if (WY_RARELY(!wy_is_clear_enough(pairing, finding, finding->lit))) {
            return wy_fail(finding, WARY_REASON_DARK, finding->lit, wy_clarity_in_force(pairing, finding));
        }
    }
    finding->reason = WARY_REASON_NONE;
    finding->needs_rays = true;
    return true;
}

// The metres between two bodies whose positions are this far apart.
WY_INLINE double wy_gap_between(const Pairing *pairing, double distance) {
    if (!((pairing->observer_body->flags | pairing->target_body->flags) & BODY_SIZED)) {
        return distance;
    }
    return wy_max(
        distance - wy_radius_of(pairing->scene, pairing->observer) - wy_radius_of(pairing->scene, pairing->target), 0);
}

WY_INLINE bool wy_proximity_reaches(const Pairing *pairing, const Sightlines *lines, Finding *finding) {
    const Sense *sense = pairing->sense;
    finding->distance = wy_gap_between(pairing, lines->direct.distance);
    if (finding->distance > sense->farthest) {
        return wy_fail(finding, WARY_REASON_RANGE, finding->distance, sense->def.range);
    }
    finding->strength = 1;
    finding->lit = WARY_UNSET;
    finding->clarity_to_gain = finding->clarity_to_keep = 0;
    finding->points = wy_every_point(pairing->target_body);
    finding->needs_rays = sense->def.occlusion;
    finding->reason = WARY_REASON_NONE;
    return true;
}

WY_INLINE bool wy_reaches_along(const Pairing *pairing, Sightlines *lines, Finding *finding) {
    return pairing->sense->sees ? wy_sight_reaches(pairing, lines, finding)
                                : wy_proximity_reaches(pairing, lines, finding);
}

// For a target that is reached: its raw strength if nothing is in the way.
WY_INLINE double wy_unblocked_strength(const Sense *sense, const Finding *finding) {
    return sense->sees ? finding->strength * finding->lit : 1;
}

// The same, with the distance and the reason for any failure; but sight's range and angle come without their numbers.
bool wy_reaches(const Pairing *pairing, Finding *finding);

// Writes a ray to each of the finding's points, and returns how many that is. `rays` has room for those alone.
uint32_t wy_aim_at_points(const Pairing *pairing, const Finding *finding, Ray *rays);

// The share of a target that is visible, given the rays to those of its points that lie in the cones.
static inline double wy_share_visible(const Ray *rays, uint32_t count, const Body *target) {
    double mean = wy_mean_transmission(rays, count);
    return count == target->point_count ? mean : mean * count / target->point_count;
}

// Finishes the finding of a target that is reached. Returns whether it is perceived.
bool wy_judge_visible(const Pairing *pairing, Finding *finding, double visible);

// Casts the pair's rays if it needs any, and finishes the finding.
void wy_judge_occlusion(const Pairing *pairing, Finding *finding, Ray *weakest);

#endif
