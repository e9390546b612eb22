#include "sense/sight.h"

Vec3 wy_in_view(const Scene *scene, const Body *observer, Vec3 way) {
    Vec3 level, right;
    wy_level_axes(scene, observer, &level, &right);
    Vec3 forward = wy_widen(observer->facing);
    Vec3 up = wy_scale(wy_cross(right, forward), scene->handedness);
    return (Vec3){wy_dot(way, forward), wy_dot(way, up), wy_dot(way, right)};
}

bool wy_within_shaped_cone(const Scene *scene, const Body *observer, const Cone *cone, const Body *target) {
    Vec3 way = wy_from_apex(observer, cone, wy_sub(target->position, observer->position));
    double distance = wy_length(way);
    if (cone->round) {
        return wy_within_round_cone(cone, wy_widen(observer->facing), way, distance);
    }
    Vec3 view = wy_in_view(scene, observer, way);
    double across = sqrt(view.x * view.x + view.z * view.z);
    return view.x >= cone->cos_half_fov * across && across >= cone->cos_half_vertical * distance;
}

bool wy_is_in_view(const Scene *scene, const Sense *sense, uint32_t observer, uint32_t target) {
    Mind mind = wy_mind_open(scene, observer, NULL);
    uint32_t place = wy_find_contact(&mind, wy_actor_id(scene, target));
    const Entry *entry = place == NO_PLACE ? NULL : wy_entry(wy_record_at(&mind, place), sense->index);
    return entry && wy_is_checked_contact(entry);
}

static const Cone *cones_in_force(const Pairing *pairing) {
    return wy_has_wider_cones(pairing) ? pairing->sense->lose_cones : pairing->sense->cones;
}

bool wy_reaches(const Pairing *pairing, Finding *finding) {
    Vec3 way = wy_sub(pairing->target_body->position, pairing->observer_body->position);
    finding->distance = wy_length(way);
    if (wy_reaches_along(pairing, way, finding->distance, finding)) {
        return true;
    }
    for (uint32_t i = 0; finding->reason == WARY_REASON_RANGE && i < pairing->sense->cone_count; i++) {
        finding->reason =
            wy_within_range(&cones_in_force(pairing)[i], finding->distance) ? WARY_REASON_ANGLE : WARY_REASON_RANGE;
    }
    return false;
}

void wy_judge_occlusion(const Pairing *pairing, Finding *finding, Ray *weakest) {
    if (!finding->needs_rays) {
        return;
    }
    const Sense *sense = pairing->sense;
    Ray rays[WARY_MAX_POINTS];
    finding->visible = wy_visibility(pairing->scene, pairing->observer, pairing->target, pairing->target_body,
                                     wy_ray_purpose(sense), rays);
    for (uint32_t i = 0; i < pairing->target_body->point_count; i++) {
        *weakest = rays[i].transmission < weakest->transmission ? rays[i] : *weakest;
    }
    if (finding->visible < sense->least_visible) {
        wy_fail(finding, WARY_REASON_OCCLUDED, finding->visible, sense->def.min_visible);
    }
}

// By how much a target misses one cone.
static Finding measure_miss(const Pairing *pairing, const Cone *cone, Finding miss) {
    const Body *observer = pairing->observer_body;
    if (miss.reason == WARY_REASON_RANGE) {
        wy_fail(&miss, miss.reason, miss.distance, miss.distance < cone->near_radius ? cone->near_radius : cone->range);
        return miss;
    }
    Vec3 way = wy_from_apex(observer, cone, wy_sub(pairing->target_body->position, observer->position));
    Vec3 view = wy_in_view(pairing->scene, observer, way);
    double off = wy_angle_degrees(cone->round ? sqrt(view.y * view.y + view.z * view.z) : fabs(view.z), view.x);
    if (cone->round || off > cone->fov / 2) {
        wy_fail(&miss, miss.reason, off, cone->fov / 2);
    } else {
        off = wy_angle_degrees(fabs(view.y), sqrt(view.x * view.x + view.z * view.z));
        wy_fail(&miss, miss.reason, off, cone->vertical_fov / 2);
    }
    return miss;
}

// Gives the numbers of the cone that came closest.
static void measure_nearest_miss(const Pairing *pairing, Finding *finding) {
    const Cone *cones = cones_in_force(pairing);
    double least = WY_NEVER;
    for (uint32_t i = 0; i < pairing->sense->cone_count; i++) {
        Finding miss = measure_miss(pairing, &cones[i], *finding);
        bool applies = finding->reason == WARY_REASON_RANGE || wy_within_range(&cones[i], finding->distance);
        if (applies && fabs(miss.value - miss.limit) < least) {
            least = fabs(miss.value - miss.limit);
            *finding = miss;
        }
    }
}

static void judge(const Pairing *pairing, const Reported *reported, Finding *finding, Ray *ray) {
    (void)reported;
    if (wy_reaches(pairing, finding)) {
        wy_judge_occlusion(pairing, finding, ray);
    } else if (finding->reason != WARY_REASON_DARK) {
        measure_nearest_miss(pairing, finding);
    }
}

const SenseType wy_sight = {.judge = judge};
