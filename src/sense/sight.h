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
bool wy_within_shaped_cone(const Scene *scene, const Body *observer, const Cone *cone, const Body *target);

WY_INLINE bool wy_within_range(const Cone *cone, double distance) {
    return distance <= cone->farthest && distance >= cone->nearest;
}

// The first of a sense's cones that holds a target, or NULL.
WY_INLINE const Cone *wy_cone_holding(const Pairing *pairing, const Cone *cones, Vec3 way, double distance) {
    const Body *observer = pairing->observer_body;
    const Cone *end = cones + pairing->sense->cone_count;
    do {
        if (wy_within_range(cones, distance) &&
            (WY_RARELY(cones->is_shaped) ? wy_within_shaped_cone(pairing->scene, observer, cones, pairing->target_body)
                                         : wy_within_round_cone(cones, wy_widen(observer->facing), way, distance))) {
            return cones;
        }
    } while (++cones < end);
    return NULL;
}

bool wy_is_in_view(const Scene *scene, const Sense *sense, uint32_t observer, uint32_t target);

// They apply while the sense is in contact. The danger map asks about a first sighting, so never for a stand-in.
WY_INLINE bool wy_has_wider_cones(const Pairing *pairing) {
    return pairing->target_body == wy_body(pairing->scene, pairing->target) &&
           wy_is_in_view(pairing->scene, pairing->sense, pairing->observer, pairing->target);
}

// Everything short of a ray, given the way to the target. If no cone holds it, the finding does not say why.
WY_INLINE bool wy_sight_reaches(const Pairing *pairing, Vec3 way, double distance, Finding *finding) {
    const Sense *sense = pairing->sense;
    // The strength is the wider cone's even for a target just gained. If that waited for the next check, the meter
    // would depend on the tick rate.
    const Cone *cone = wy_cone_holding(pairing, sense->lose_cones, way, distance);
    finding->reason = WARY_REASON_RANGE;
    if (!cone || (sense->cones != sense->lose_cones &&
                  WY_RARELY(!wy_cone_holding(pairing, sense->cones, way, distance)) && !wy_has_wider_cones(pairing))) {
        return false;
    }
    finding->strength = cone->strength;
    finding->lit = wy_lit(pairing->scene, pairing->target_body, wy_look(pairing->scene, pairing->target));
    if (finding->lit < sense->least_lit) {
        return wy_fail(finding, WARY_REASON_DARK, finding->lit, sense->def.min_light);
    }
    finding->reason = WARY_REASON_NONE;
    finding->needs_rays = true;
    return true;
}

WY_INLINE bool wy_proximity_reaches(const Sense *sense, double distance, Finding *finding) {
    finding->strength = finding->lit = 1;
    finding->needs_rays = sense->def.occlusion;
    finding->reason = WARY_REASON_NONE;
    return distance <= sense->farthest || wy_fail(finding, WARY_REASON_RANGE, distance, sense->def.range);
}

WY_INLINE bool wy_reaches_along(const Pairing *pairing, Vec3 way, double distance, Finding *finding) {
    return pairing->sense->sees ? wy_sight_reaches(pairing, way, distance, finding)
                                : wy_proximity_reaches(pairing->sense, distance, finding);
}

// The same, with the distance and the reason for any failure; but sight's range and angle come without their numbers.
bool wy_reaches(const Pairing *pairing, Finding *finding);

static inline uint32_t wy_ray_purpose(const Sense *sense) {
    return wy_sense_types[sense->def.type].ray_purpose;
}

// Casts the pair's rays if it needs any, and finishes the finding.
void wy_judge_occlusion(const Pairing *pairing, Finding *finding, Ray *weakest);

#endif
