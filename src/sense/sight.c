#include "sense/sight.h"

#include "sense/absence.h"

Vec3 wy_in_view(const Scene *scene, const Body *observer, Vec3 way) {
    Vec3 level, right;
    wy_level_axes(scene, observer, &level, &right);
    Vec3 forward = wy_widen(observer->facing);
    Vec3 up = wy_scale(wy_cross(right, forward), scene->handedness);
    return (Vec3){wy_dot(way, forward), wy_dot(way, up), wy_dot(way, right)};
}

bool wy_within_shaped_cone(const Scene *scene, const Body *observer, const Cone *cone, Vec3 way) {
    way = wy_from_apex(observer, cone, way);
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

// The sense's own sightlines: those to the points, or the one between the positions.
static const Sightline *lines_in_use(const Sense *sense, const Sightlines *lines, uint32_t *count) {
    *count = sense->def.from_eye ? lines->point_count : 1;
    return sense->def.from_eye ? lines->points : &lines->direct;
}

static bool reaches(const Pairing *pairing, Sightlines *lines, Finding *finding) {
    wy_start_sightlines(pairing, lines);
    finding->distance = lines->direct.distance;
    if (wy_reaches_along(pairing, lines, finding)) {
        return true;
    }
    uint32_t count;
    const Sightline *used = lines_in_use(pairing->sense, lines, &count);
    for (uint32_t c = 0; finding->reason == WARY_REASON_RANGE && c < pairing->sense->cone_count; c++) {
        const Cone *cone = &cones_in_force(pairing)[c];
        for (uint32_t i = 0; i < count; i++) {
            finding->reason = wy_within_range(cone, used[i].distance) ? WARY_REASON_ANGLE : finding->reason;
        }
    }
    return false;
}

bool wy_reaches(const Pairing *pairing, Finding *finding) {
    Sightlines lines;
    return reaches(pairing, &lines, finding);
}

uint32_t wy_aim_at_points(const Pairing *pairing, const Finding *finding, Ray *rays) {
    Ray all[WARY_MAX_POINTS];
    wy_aim(pairing->scene, pairing->observer, pairing->target, pairing->target_body, pairing->sense->ray_purpose, all);
    uint32_t count = 0;
    for (uint32_t points = finding->points; points; points &= points - 1) {
        rays[count++] = all[wy_lowest_bit(points)];
    }
    return count;
}

bool wy_judge_visible(const Pairing *pairing, Finding *finding, double visible) {
    const Sense *sense = pairing->sense;
    finding->visible = visible;
    if (visible < sense->least_visible) {
        return wy_fail(finding, WARY_REASON_OCCLUDED, visible, sense->def.min_visible);
    }
    return !sense->sees || wy_is_clear_enough(pairing, finding, visible * finding->lit) ||
           wy_fail(finding, WARY_REASON_OCCLUDED, visible, wy_clarity_in_force(pairing, finding) / finding->lit);
}

void wy_judge_occlusion(const Pairing *pairing, Finding *finding, Ray *weakest) {
    if (!finding->needs_rays) {
        return;
    }
    Ray rays[WARY_MAX_POINTS];
    wary_ray staging[WARY_MAX_POINTS];
    uint32_t count = wy_aim_at_points(pairing, finding, rays);
    wy_cast(pairing->scene, rays, count, staging);
    for (uint32_t i = 0; i < count; i++) {
        *weakest = rays[i].transmission < weakest->transmission ? rays[i] : *weakest;
    }
    wy_judge_visible(pairing, finding, wy_share_visible(rays, count, pairing->target_body));
}

// By how much a place at the finding's distance misses one cone.
static Finding measure_miss(const Pairing *pairing, const Cone *cone, Vec3 way, Finding miss) {
    const Body *observer = pairing->observer_body;
    if (miss.reason == WARY_REASON_RANGE) {
        wy_fail(&miss, miss.reason, miss.distance, miss.distance < cone->near_radius ? cone->near_radius : cone->range);
        return miss;
    }
    Vec3 view = wy_in_view(pairing->scene, observer, wy_from_apex(observer, cone, way));
    double off = wy_angle_degrees(cone->round ? sqrt(view.y * view.y + view.z * view.z) : fabs(view.z), view.x);
    if (cone->round || off > cone->fov / 2) {
        wy_fail(&miss, miss.reason, off, cone->fov / 2);
    } else {
        off = wy_angle_degrees(fabs(view.y), sqrt(view.x * view.x + view.z * view.z));
        wy_fail(&miss, miss.reason, off, cone->vertical_fov / 2);
    }
    return miss;
}

// Gives the numbers of the cone and the point that came closest.
static void measure_nearest_miss(const Pairing *pairing, const Sightlines *lines, Finding *finding) {
    const Cone *cones = cones_in_force(pairing);
    uint32_t count;
    const Sightline *used = lines_in_use(pairing->sense, lines, &count);
    double least = WY_NEVER;
    for (uint32_t i = 0; i < count; i++) {
        Finding point = *finding;
        point.distance = used[i].distance;
        for (uint32_t c = 0; c < pairing->sense->cone_count; c++) {
            Finding miss = measure_miss(pairing, &cones[c], used[i].way, point);
            bool applies = finding->reason == WARY_REASON_RANGE || wy_within_range(&cones[c], used[i].distance);
            if (applies && fabs(miss.value - miss.limit) < least) {
                least = fabs(miss.value - miss.limit);
                *finding = miss;
            }
        }
    }
}

static void judge(const Pairing *pairing, const Reported *reported, Finding *finding, Ray *ray) {
    (void)reported;
    Sightlines lines;
    if (reaches(pairing, &lines, finding)) {
        wy_judge_occlusion(pairing, finding, ray);
    } else if (finding->reason != WARY_REASON_DARK) {
        measure_nearest_miss(pairing, &lines, finding);
    }
}

// It gathers proximity's absences too.
const SenseType wy_sight = {.gather = wy_gather_absences, .land = wy_land_absence, .judge = judge};
