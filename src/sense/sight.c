#include "sense/sight.h"

Vec3 wy_in_view(const Scene *scene, const Body *observer, Vec3 way) {
    Vec3 level, right;
    wy_level_axes(scene, observer, &level, &right);
    Vec3 forward = wy_widen(observer->facing);
    Vec3 up = wy_scale(wy_cross(right, forward), scene->handedness);
    return (Vec3){wy_dot(way, forward), wy_dot(way, up), wy_dot(way, right)};
}

const Cone *wy_cones_for(Pairing pairing) {
    const Sense *sense = pairing.sense;
    // A stand-in is a stranger.
    if (pairing.target_body != wy_body(pairing.scene, pairing.target)) {
        return sense->cones;
    }
    Mind mind = wy_mind_open(pairing.scene, pairing.observer, NULL);
    const Record *record = wy_find_record(&mind, wy_actor_id(pairing.scene, pairing.target));
    return record && wy_is_checked_contact(&record->entries[sense->index]) ? sense->lose_cones : sense->cones;
}

double wy_strength_in_contact(Pairing pairing, Vec3 way, double distance) {
    const Body *observer = wy_body(pairing.scene, pairing.observer);
    const Cone *cone = pairing.sense->lose_cones, *last = cone + pairing.sense->cone_count - 1;
    while (cone < last &&
           !(wy_within_range(cone, distance) && wy_within_angle(pairing.scene, observer, cone, way, distance))) {
        cone++;
    }
    return cone->strength;
}

void wy_judge_occlusion(const Pairing *pairing, Verdict *verdict, Ray *weakest) {
    if (!verdict->needs_rays) {
        return;
    }
    const Sense *sense = pairing->sense;
    Ray rays[WARY_MAX_POINTS];
    verdict->visible = wy_visibility(pairing->scene, pairing->observer, pairing->target, pairing->target_body,
                                     wy_ray_purpose(sense), rays);
    for (uint32_t i = 0; i < pairing->target_body->point_count; i++) {
        *weakest = rays[i].transmission < weakest->transmission ? rays[i] : *weakest;
    }
    if (!wy_shows_enough(sense, verdict->visible)) {
        wy_fail(verdict, WARY_REASON_OCCLUDED, verdict->visible, sense->def.min_visible);
    }
}

// By how much a target misses one cone.
static Verdict measure_miss(const Pairing *pairing, const Cone *cone, Verdict miss) {
    const Body *observer = wy_body(pairing->scene, pairing->observer);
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
static void measure_nearest_miss(const Pairing *pairing, Verdict *verdict) {
    const Cone *cones = wy_cones_for(*pairing);
    double least = WY_NEVER;
    for (uint32_t i = 0; i < pairing->sense->cone_count; i++) {
        Verdict miss = measure_miss(pairing, &cones[i], *verdict);
        bool applies = verdict->reason == WARY_REASON_RANGE || wy_within_range(&cones[i], verdict->distance);
        if (applies && fabs(miss.value - miss.limit) < least) {
            least = fabs(miss.value - miss.limit);
            *verdict = miss;
        }
    }
}

static void judge(const Pairing *pairing, const Reported *reported, Verdict *verdict, Ray *ray) {
    (void)reported;
    if (wy_sight_reaches(pairing, verdict)) {
        wy_judge_occlusion(pairing, verdict, ray);
    } else if (verdict->reason != WARY_REASON_DARK) {
        measure_nearest_miss(pairing, verdict);
    }
}

const SenseType wy_sight = {.judge = judge};
