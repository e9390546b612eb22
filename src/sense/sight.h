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

WY_INLINE double wy_lit(const Scene *scene, const Body *body, const Look *look) {
    double light = look->light >= 0 ? look->light : scene->has_zones ? wy_level_light(scene->level, body->position) : 1;
    return light * (1 - look->camouflage);
}

WY_INLINE bool wy_within_angle(const Scene *scene, const Body *observer, const Cone *cone, Vec3 way, double distance) {
    if (cone->back_offset > 0) {
        way = wy_from_apex(observer, cone, way);
        distance = wy_length(way);
    }
    if (cone->round) {
        return wy_within_round_cone(cone, wy_widen(observer->facing), way, distance);
    }
    Vec3 view = wy_in_view(scene, observer, way);
    double across = sqrt(view.x * view.x + view.z * view.z);
    return view.x >= cone->cos_half_fov * across && across >= cone->cos_half_vertical * distance;
}

WY_INLINE bool wy_within_range(const Cone *cone, double distance) {
    return distance <= cone->farthest && distance >= cone->nearest;
}

// The cones in force for a pair: the wider ones while it is in contact.
const Cone *wy_cones_for(Pairing pairing);

// The strength of the first of the wider cones that holds a target, which one must. A target just gained takes it too:
// if it waited for the next check, the meter would depend on the tick rate.
double wy_strength_in_contact(Pairing pairing, Vec3 way, double distance);

// Everything short of a ray. A failure of range or angle comes without its numbers.
WY_INLINE bool wy_sight_reaches(const Pairing *pairing, Verdict *verdict) {
    const Scene *scene = pairing->scene;
    const Sense *sense = pairing->sense;
    const Body *observer = wy_body(scene, pairing->observer);
    Vec3 way = wy_sub(pairing->target_body->position, observer->position);
    verdict->distance = wy_length(way);
    verdict->reason = WARY_REASON_RANGE;
    const Cone *cones = sense->lose_cones == sense->cones ? sense->cones : wy_cones_for(*pairing);
    const Cone *cone = cones, *end = cones + sense->cone_count;
    for (; cone < end; cone++) {
        if (wy_within_range(cone, verdict->distance)) {
            verdict->reason = WARY_REASON_ANGLE;
            if (wy_within_angle(scene, observer, cone, way, verdict->distance)) {
                break;
            }
        }
    }
    if (cone == end) {
        return false;
    }
    bool is_settled = cone == cones || cones == sense->lose_cones;
    verdict->strength = is_settled ? cone->strength : wy_strength_in_contact(*pairing, way, verdict->distance);
    verdict->lit = wy_lit(scene, pairing->target_body, wy_look(scene, pairing->target));
    if (verdict->lit < sense->least_lit) {
        return wy_fail(verdict, WARY_REASON_DARK, verdict->lit, sense->def.min_light);
    }
    verdict->reason = WARY_REASON_NONE;
    verdict->needs_rays = true;
    return true;
}

WY_INLINE bool wy_proximity_reaches(const Pairing *pairing, Verdict *verdict) {
    const wary_sense_def *sense = &pairing->sense->def;
    verdict->distance =
        wy_distance(pairing->target_body->position, wy_body(pairing->scene, pairing->observer)->position);
    verdict->strength = verdict->lit = 1;
    verdict->needs_rays = sense->occlusion;
    verdict->reason = WARY_REASON_NONE;
    return !wy_above(verdict->distance, sense->range) ||
           wy_fail(verdict, WARY_REASON_RANGE, verdict->distance, sense->range);
}

WY_INLINE bool wy_reaches(const Pairing *pairing, Verdict *verdict) {
    return pairing->sense->def.type == WARY_SENSE_SIGHT ? wy_sight_reaches(pairing, verdict)
                                                        : wy_proximity_reaches(pairing, verdict);
}

static inline uint32_t wy_ray_purpose(const Sense *sense) {
    return sense->def.type == WARY_SENSE_SIGHT ? WARY_RAY_SIGHT : WARY_RAY_PROXIMITY;
}

static inline bool wy_shows_enough(const Sense *sense, double visible) {
    return visible >= sense->least_visible;
}

// `unhindered` is strength times lit.
static inline double wy_looked_raw(const Sense *sense, double unhindered, double visible) {
    return sense->def.type == WARY_SENSE_SIGHT ? unhindered * visible : 1;
}

// Casts the pair's rays if it needs any, and finishes the verdict.
void wy_judge_occlusion(const Pairing *pairing, Verdict *verdict, Ray *weakest);

#endif
