#include "sense/sight.h"

#include "sense/absence.h"

bool wy_is_in_view(const Scene *scene, const Sense *sense, uint32_t observer, uint32_t target) {
    Mind mind = wy_mind_open(scene, observer, NULL);
    uint32_t place = wy_find_contact(&mind, wy_actor_id(scene, target));
    const Entry *entry = place == NO_PLACE ? NULL : wy_entry(wy_record_at(&mind, place), sense->index);
    return entry && wy_is_checked_contact(entry);
}

static const Cone *cones_in_force(const Pairing *pairing) {
    return wy_has_wider_cones(pairing) ? pairing->sense->lose_cones : pairing->sense->cones;
}

// A sense's own sightlines are those to the points, or the one between the positions.
static uint32_t count_lines(const Sense *sense, const Sightlines *lines) {
    return sense->def.from_eye ? lines->point_count : 1;
}

static Sightline line_at(const Sense *sense, const Sightlines *lines, uint32_t index) {
    return sense->def.from_eye ? wy_line_to_point(lines, index) : lines->direct;
}

static bool frames(const Pairing *pairing, Sightlines *lines, Finding *finding) {
    wy_start_sightlines(pairing, lines);
    finding->distance = lines->direct.distance;
    if (wy_frames_along(pairing, lines, finding)) {
        return true;
    }
    for (uint32_t c = 0; finding->reason == WARY_REASON_RANGE && c < pairing->sense->cone_count; c++) {
        const Cone *cone = &cones_in_force(pairing)[c];
        for (uint32_t i = 0; i < count_lines(pairing->sense, lines); i++) {
            double distance = line_at(pairing->sense, lines, i).distance;
            finding->reason = wy_within_range(cone, distance) ? WARY_REASON_ANGLE : finding->reason;
        }
    }
    return false;
}

bool wy_frames(const Pairing *pairing, Finding *finding) {
    Vec3 ways[WARY_MAX_POINTS];
    Sightlines lines = {.ways = ways};
    return frames(pairing, &lines, finding);
}

bool wy_reaches(const Pairing *pairing, Finding *finding) {
    return wy_frames(pairing, finding) && wy_passes_light_test(pairing, finding);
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
    double least = WY_NEVER;
    for (uint32_t i = 0; i < count_lines(pairing->sense, lines); i++) {
        Sightline line = line_at(pairing->sense, lines, i);
        Finding point = *finding;
        point.distance = line.distance;
        for (uint32_t c = 0; c < pairing->sense->cone_count; c++) {
            Finding miss = measure_miss(pairing, &cones[c], line.way, point);
            bool applies = finding->reason == WARY_REASON_RANGE || wy_within_range(&cones[c], line.distance);
            if (applies && fabs(miss.value - miss.limit) < least) {
                least = fabs(miss.value - miss.limit);
                *finding = miss;
            }
        }
    }
}

static void judge(const Pairing *pairing, const Reported *reported, Finding *finding, Ray *ray) {
    (void)reported;
    Vec3 ways[WARY_MAX_POINTS];
    Sightlines lines = {.ways = ways};
    if (!frames(pairing, &lines, finding)) {
        measure_nearest_miss(pairing, &lines, finding);
    } else if (wy_passes_light_test(pairing, finding)) {
        wy_judge_occlusion(pairing, finding, ray);
    }
}

// It gathers proximity's absences too.
const SenseType wy_sight = {.gather = wy_gather_absences, .land = wy_land_absence, .judge = judge};
